package threads;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;

/** Two daemons deadlock, and the thread bean finds them. */
public class Deadlock {
    static final CountDownLatch BOTH_HOLD_ONE = new CountDownLatch(2);

    static void start(String name, Object first, Object second) {
        Thread thread = new Thread(() -> {
            synchronized (first) {
                BOTH_HOLD_ONE.countDown();
                while (BOTH_HOLD_ONE.getCount() > 0) {
                    Thread.yield();
                }
                synchronized (second) {
                    System.out.println("unreachable");
                }
            }
        }, name);
        thread.setDaemon(true);
        thread.start();
    }

    public static void main(String[] args) throws Exception {
        start("left", "fork", "knife");
        start("right", "knife", "fork");
        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
        while (bean.findDeadlockedThreads() == null) {
            Thread.sleep(5);
        }
        Arrays.stream(bean.getThreadInfo(bean.findDeadlockedThreads()))
                .map(info -> info.getThreadName() + " " + info.getThreadState() + " by "
                        + info.getLockOwnerName())
                .sorted()
                .forEach(System.out::println);
    }
}
