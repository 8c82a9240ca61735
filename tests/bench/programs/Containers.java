import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.TreeMap;

/** Hash maps, trees, lists and queues of boxed numbers. */
public class Containers {
    static final int ROUNDS = 69;

    public static void main(String[] args) {
        Random random = new Random(1);
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            Map<Integer, Integer> counts = new HashMap<>();
            List<Integer> list = new ArrayList<>();
            for (int i = 0; i < 5000; i++) {
                int key = random.nextInt(2000);
                counts.merge(key, 1, Integer::sum);
                list.add(key);
            }
            Collections.sort(list);
            TreeMap<Integer, Integer> sorted = new TreeMap<>(counts);
            Queue<Integer> queue = new PriorityQueue<>(counts.values());
            for (int key : list) {
                checksum += sorted.get(key) + (queue.isEmpty() ? 0 : queue.poll());
            }
        }
        System.out.println(checksum);
    }
}
