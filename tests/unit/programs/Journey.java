import java.util.ArrayList;
import java.util.List;

/** A little of everything that a timeline has to get through: collections, exceptions, threads and output. */
public class Journey {
    static class Node {
        final int value;
        Node next;
        byte[] ballast = new byte[20_000];

        Node(int value, Node next) {
            this.value = value;
            this.next = next;
        }
    }

    static int counter;
    static final Object lock = new Object();

    static long fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    static int divide(int a, int b) {
        try {
            return a / b;
        } catch (ArithmeticException e) {
            return -1;
        }
    }

    static class Worker extends Thread {
        @Override
        public void run() {
            for (int i = 0; i < 3000; i++) {
                synchronized (lock) {
                    counter++;
                }
                if (i % 1000 == 0) {
                    Thread.yield();
                }
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Node head = null;
        List<Integer> kept = new ArrayList<>();
        for (int i = 0; i < 400; i++) {
            head = new Node(i, i % 8 == 0 ? null : head);
            kept.add(divide(head.hashCode(), i % 100));
        }
        System.gc();
        Thread first = new Worker();
        Thread second = new Worker();
        first.start();
        second.start();
        first.join();
        second.join();
        System.out.println(counter);
        System.out.println(fibonacci(args.length > 0 ? Integer.parseInt(args[0]) : 20));
        System.out.println(System.nanoTime() % 1000 + kept.hashCode());
    }
}
