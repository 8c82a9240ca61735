package threads;

import java.util.concurrent.locks.LockSupport;

/** The program outlives main, but does not wait for daemons. */
public class Daemons {
    public static void main(String[] args) {
        Thread main = Thread.currentThread();
        Thread daemon = new Thread(() -> {
            while (true) {
                LockSupport.parkNanos(1_000_000);
            }
        });
        daemon.setDaemon(true);
        daemon.start();
        new Thread(() -> {
            try {
                main.join();
                System.out.println("main is " + main.getState() + ", the daemon is alive: "
                        + daemon.isAlive());
            } catch (InterruptedException e) {
                System.out.println(e);
            }
        }).start();
    }
}
