package threads;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/** What old books warn against. JDK 17 still does it; later ones refuse, or have no such method. */
public class StopAndSuspend {
    static final Object lock = new Object();
    static volatile long count;

    static void call(Thread thread, String method) throws ReflectiveOperationException {
        Thread.class.getMethod(method).invoke(thread);
    }

    static Object spin() {
        while (true) {
            count++;
        }
    }

    static Object sleep() throws InterruptedException {
        Thread.sleep(Long.MAX_VALUE);
        return null;
    }

    static Object await() throws InterruptedException {
        synchronized (lock) {
            lock.wait();
        }
        return null;
    }

    static Object park() {
        while (true) {
            LockSupport.park();
        }
    }

    static void disturb(Callable<Object> body) throws Exception {
        CountDownLatch started = new CountDownLatch(1);
        Thread thread = new Thread(() -> {
            try {
                started.countDown();
                body.call();
            } catch (Throwable e) {
                System.out.println(e + " " + Thread.holdsLock(lock));
            }
        });
        thread.setDaemon(true);
        thread.start();
        started.await();
        long first = count;
        while (count == first && thread.getState() == Thread.State.RUNNABLE) {
            Thread.yield();
        }
        call(thread, "suspend");
        long before = count;
        Thread.sleep(2);
        System.out.println(count == before);
        call(thread, "resume");
        call(thread, "stop");
        thread.join();
    }

    public static void main(String[] args) throws Exception {
        try {
            for (Callable<Object> body : List.<Callable<Object>>of(StopAndSuspend::spin, StopAndSuspend::sleep,
                    StopAndSuspend::await, StopAndSuspend::park)) {
                disturb(body);
            }
        } catch (ReflectiveOperationException e) {
            System.out.println(e + " " + e.getCause());
        }
    }
}
