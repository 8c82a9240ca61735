package threads;

import java.util.concurrent.locks.LockSupport;

/** An interrupt ends sleep, wait, join and park. */
public class Interrupts {
    public static void main(String[] args) throws Exception {
        Thread self = Thread.currentThread();
        self.interrupt();
        System.out.println(self.isInterrupted() + " " + Thread.interrupted() + " " + Thread.interrupted());
        self.interrupt();
        try {
            Thread.sleep(60_000);
        } catch (InterruptedException e) {
            System.out.println(e);
        }
        new Thread(self::interrupt).start();
        Object lock = new Object();
        synchronized (lock) {
            try {
                lock.wait();
            } catch (InterruptedException e) {
                System.out.println(e);
            }
            System.out.println(Thread.holdsLock(lock) + " " + self.isInterrupted());
        }
        new Thread(self::interrupt).start();
        try {
            self.join();
        } catch (InterruptedException e) {
            System.out.println(e);
        }
        new Thread(self::interrupt).start();
        while (!self.isInterrupted()) {
            LockSupport.park();
        }
        System.out.println(Thread.interrupted());
    }
}
