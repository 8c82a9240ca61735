package threads;

import java.util.concurrent.locks.LockSupport;

/** Threads that race to initialize a class wait for the winner. */
public class InitializationLock {
    static class Holder {
        static final long VALUE;

        static {
            System.out.println("initializing once");
            LockSupport.parkNanos(10_000_000);
            VALUE = 7;
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3; i++) {
            new Thread(() -> System.out.println(Holder.VALUE)).start();
        }
    }
}
