import java.util.concurrent.locks.ReentrantLock;

/** Three threads in a ring: by a monitor, a lock of java.util.concurrent, and join. */
public class Dinner extends Thread {
    static final Object FORK = new Object();
    static final ReentrantLock KNIFE = new ReentrantLock();
    static Thread main;

    Dinner(String name) { super(name); }

    public void run() {
        if (getName().equals("A")) {
            synchronized (FORK) {
                KNIFE.lock();
            }
        }
        KNIFE.lock();
        try { main.join(); } catch (InterruptedException e) { }
    }

    public static void main(String[] args) {
        main = Thread.currentThread();
        new Dinner("A").start();
        new Dinner("B").start();
        synchronized (FORK) { }
    }
}
