package threads;

/** A thread's life, from new to terminated. */
public class StartAndJoin {
    public static void main(String[] args) throws Exception {
        Thread worker = new Thread(() -> System.out.println("on " + Thread.currentThread().getName()));
        System.out.println(worker.getState() + " " + worker.isAlive() + " " + worker.getPriority() + " "
                + worker.isDaemon());
        worker.run();
        worker.start();
        worker.join();
        System.out.println(worker.getState() + " " + worker.isAlive() + " " + worker.getThreadGroup());
        try {
            worker.start();
        } catch (IllegalThreadStateException e) {
            System.out.println(e);
        }
        Thread.currentThread().setName("renamed");
        Thread.currentThread().setPriority(Thread.MAX_PRIORITY);
        worker = new Thread(() -> System.out.println(Thread.currentThread().getPriority()));
        worker.start();
    }
}
