package threads;

/** Each state in which a thread can be stopped, with its stack. */
public class States {
    static final Object LOCK = new Object();

    static void work() {
        try {
            synchronized (LOCK) {
                LOCK.wait();
            }
            Thread.sleep(60_000);
        } catch (InterruptedException e) {
            System.out.println(e);
        }
    }

    static void await(Thread thread, Thread.State state) throws InterruptedException {
        while (thread.getState() != state) {
            Thread.sleep(1);
        }
        System.out.println(state + " in " + thread.getStackTrace()[0].getMethodName());
    }

    public static void main(String[] args) throws Exception {
        Thread worker = new Thread(States::work);
        synchronized (LOCK) {
            worker.start();
            await(worker, Thread.State.BLOCKED);
        }
        await(worker, Thread.State.WAITING);
        synchronized (LOCK) {
            LOCK.notify();
            await(worker, Thread.State.BLOCKED);
        }
        await(worker, Thread.State.TIMED_WAITING);
        worker.interrupt();
        worker.join();
    }
}
