package concurrent;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Futures from a fixed pool: results, failures, timeouts and cancellation. */
public class ThreadPools {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(3);
        List<Callable<Integer>> tasks = List.of(() -> 6 * 7, () -> 1 / args.length, () -> "four".length());
        for (Future<Integer> future : pool.invokeAll(tasks)) {
            try {
                System.out.println(future.get());
            } catch (ExecutionException e) {
                System.out.println(e);
            }
        }
        Future<Object> endless = pool.submit(() -> new SynchronousQueue<>().take());
        try {
            endless.get(5, TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            System.out.println(e);
        }
        System.out.println(endless.cancel(true) + " " + endless.isCancelled());
        pool.shutdown();
        System.out.println(pool.awaitTermination(1, TimeUnit.MINUTES));
    }
}
