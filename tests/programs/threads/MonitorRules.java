package threads;

/** Monitors are reentrant, must be owned, and are released by exceptions. */
public class MonitorRules {
    static synchronized void fail() {
        throw new IllegalStateException("leaves the monitor");
    }

    public static void main(String[] args) throws Exception {
        Object lock = new Object();
        try {
            lock.wait();
        } catch (IllegalMonitorStateException e) {
            System.out.println(e);
        }
        try {
            lock.notifyAll();
        } catch (IllegalMonitorStateException e) {
            System.out.println(e);
        }
        try {
            fail();
        } catch (IllegalStateException e) {
            System.out.println(e);
        }
        System.out.println(Thread.holdsLock(MonitorRules.class));
        synchronized (lock) {
            synchronized (lock) {
                lock.wait(5);
            }
            System.out.println(Thread.holdsLock(lock));
            try {
                lock.wait(-1);
            } catch (IllegalArgumentException e) {
                System.out.println(e);
            }
        }
        System.out.println(Thread.holdsLock(lock));
        try {
            Thread.sleep(-1);
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
    }
}
