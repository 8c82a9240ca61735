package threads;

import java.util.Set;
import java.util.concurrent.Semaphore;

/** Thread groups, and the list of all threads. */
public class Groups {
    public static void main(String[] args) throws Exception {
        ThreadGroup group = new ThreadGroup("workers");
        Semaphore gate = new Semaphore(0);
        Thread worker = new Thread(group, gate::acquireUninterruptibly, "worker");
        worker.start();
        worker.join(5);
        System.out.println(group.activeCount() + " " + group.getParent().getName() + " "
                + group.getParent().getParent().getName());
        Set<Thread> all = Thread.getAllStackTraces().keySet();
        System.out.println(all.contains(worker) + " " + all.contains(Thread.currentThread()));
        gate.release();
        worker.join();
        System.out.println(Thread.getAllStackTraces().containsKey(worker));
    }
}
