package concurrent;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

/** Delayed and repeated tasks. */
public class Scheduling {
    public static void main(String[] args) throws Exception {
        ScheduledExecutorService scheduler = Executors.newSingleThreadScheduledExecutor();
        long start = System.nanoTime();
        System.out.println(scheduler.schedule(() -> System.nanoTime() - start >= 10_000_000, 10,
                TimeUnit.MILLISECONDS).get());
        CountDownLatch beats = new CountDownLatch(3);
        ScheduledFuture<?> heart =
                scheduler.scheduleWithFixedDelay(beats::countDown, 0, 2, TimeUnit.MILLISECONDS);
        beats.await();
        System.out.println(heart.cancel(false));
        scheduler.schedule(() -> System.out.println("unreachable"), 1, TimeUnit.DAYS);
        System.out.println(scheduler.shutdownNow().isEmpty());
    }
}
