// jdk: 21
package modern;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/** A virtual thread for each of many tasks. */
public class VirtualExecutor {
    static int total;

    static synchronized void add(int n) {
        total += n;
    }

    public static void main(String[] args) {
        try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
            IntStream.range(0, 100).forEach(n -> executor.submit(() -> {
                Thread.sleep(5);
                add(n);
                return n;
            }));
        }
        System.out.println(total);
    }
}
