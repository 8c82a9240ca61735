package concurrent;

import java.util.Arrays;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Exchanger;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;

/** CyclicBarrier, Phaser and Exchanger. */
public class Barriers {
    public static void main(String[] args) throws Exception {
        int[] scores = new int[3];
        CyclicBarrier barrier = new CyclicBarrier(3, () -> System.out.println(Arrays.toString(scores)));
        Phaser finish = new Phaser(4);
        ExecutorService pool = Executors.newCachedThreadPool();
        for (int i = 0; i < 3; i++) {
            int player = i;
            pool.submit(() -> {
                for (int round = 0; round < 3; round++) {
                    scores[player] += player + round;
                    barrier.await();
                }
                return finish.arrive();
            });
        }
        System.out.println("phase " + finish.arriveAndAwaitAdvance());
        Exchanger<String> market = new Exchanger<>();
        Future<String> trader = pool.submit(() -> market.exchange("tea"));
        System.out.println(market.exchange("silver") + " for " + trader.get());
        pool.shutdown();
    }
}
