package concurrent;

import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;

/** Each blocking queue hands items over in order. */
public class Queues {
    public static void main(String[] args) throws Exception {
        List<BlockingQueue<Integer>> queues =
                List.of(new ArrayBlockingQueue<>(2), new LinkedBlockingQueue<>(1),
                new LinkedBlockingDeque<>(), new SynchronousQueue<>(), new LinkedTransferQueue<>(),
                new PriorityBlockingQueue<>());
        for (BlockingQueue<Integer> queue : queues) {
            new Thread(() -> {
                try {
                    queue.put(1);
                    queue.put(2);
                    queue.put(3);
                } catch (InterruptedException e) {
                    System.out.println(e);
                }
            }).start();
            System.out.println(queue.take() + " " + queue.take() + " " + queue.take() + " "
                    + queue.poll(1, TimeUnit.MILLISECONDS));
        }
    }
}
