import java.io.*;
import java.util.*;
import java.util.concurrent.*;

/** Threads that race, wait and sleep, while garbage is collected, input is read and a file is written and read. */
public class Busy {
    static int unguarded;

    static void produce(BlockingQueue<int[]> queue) {
        try {
            for (int i = 0; i < 60; i++) {
                int[] block = new int[2000];
                for (int at = 0; at < block.length; at++) {
                    block[at] = unguarded++;
                }
                queue.put(block);
                Thread.sleep(i % 2);
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    public static void main(String[] args) throws Exception {
        BlockingQueue<int[]> queue = new ArrayBlockingQueue<>(4);
        for (int i = 0; i < 2; i++) {
            new Thread() {
                public void run() {
                    produce(queue);
                }
            }.start();
        }
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        File file = File.createTempFile("busy", null);
        Map<Integer, int[]> kept = new HashMap<>();
        try (Writer out = new FileWriter(file)) {
            for (int i = 0; i < 120; i++) {
                kept.put(i % 40, queue.take());
                if (i % 40 == 20) {
                    out.write(input.readLine());
                    out.flush();
                    System.gc();
                }
            }
        }
        try (BufferedReader in = new BufferedReader(new FileReader(file))) {
            System.out.println(in.readLine().concat(file.delete() ? " deleted" : " left"));
        }
    }
}
