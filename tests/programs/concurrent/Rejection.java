package concurrent;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** A pool grows when its queue is full, and then refuses work. */
public class Rejection {
    public static void main(String[] args) throws Exception {
        ThreadPoolExecutor pool =
                new ThreadPoolExecutor(1, 2, 1, TimeUnit.MINUTES, new ArrayBlockingQueue<>(1));
        Semaphore gate = new Semaphore(0);
        for (int i = 0; i < 4; i++) {
            try {
                pool.execute(gate::acquireUninterruptibly);
                System.out.println(pool.getPoolSize() + " threads, " + pool.getQueue().size() + " queued");
            } catch (RejectedExecutionException e) {
                System.out.println(e.getClass().getName());
            }
        }
        gate.release(3);
        pool.shutdown();
        System.out.println(pool.awaitTermination(1, TimeUnit.MINUTES) + " " + pool.getCompletedTaskCount());
    }
}
