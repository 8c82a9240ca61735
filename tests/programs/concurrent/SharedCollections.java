package concurrent;

import java.util.Map;
import java.util.NavigableSet;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;

/** Concurrent collections, filled from several threads. */
public class SharedCollections {
    public static void main(String[] args) throws Exception {
        Map<Integer, Integer> counts = new ConcurrentHashMap<>(2);
        NavigableSet<Integer> sorted = new ConcurrentSkipListSet<>();
        Queue<Integer> queue = new ConcurrentLinkedQueue<>();
        CopyOnWriteArrayList<Integer> distinct = new CopyOnWriteArrayList<>();
        CountDownLatch done = new CountDownLatch(3);
        for (int i = 0; i < 3; i++) {
            new Thread(() -> {
                for (int n = 0; n < 30; n++) {
                    counts.merge(n, 1, Integer::sum);
                    sorted.add(n * n % 17);
                    queue.add(n);
                    distinct.addIfAbsent(n % 5);
                }
                done.countDown();
            }).start();
        }
        done.await();
        System.out.println(new TreeMap<>(counts) + "\n" + sorted + " " + queue.size() + " " + distinct);
    }
}
