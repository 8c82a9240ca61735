// flags: -XX:+DoEscapeAnalysis -Xmn2m
package memory;

import java.util.ArrayList;
import java.util.List;

/** Objects that stay in a frame, beside others that only seem to, across collections, throws and threads. */
public class KeptInFrames {
    static class Pair {
        Object first;
        int second;

        Pair(Object first, int second) {
            this.first = first;
            this.second = second;
        }

        Pair self() {
            return this;
        }

        synchronized int sum(Pair other) {
            return second + other.second;
        }

        void publish() {}
    }

    static class Leaky extends Pair {
        Leaky(int second) {
            super(null, second);
        }

        @Override
        void publish() {
            leaked.add(this);
        }
    }

    static final List<Pair> leaked = new ArrayList<>();
    static Object churn;

    static int holdsAcrossCollections(int i) {
        Pair pair = new Pair("text " + i, i), alias = pair.self();
        Object[] array = {new int[] {i}, null};
        churn = new byte[3000];
        if (i % 150 == 0) {
            System.gc();
        }
        return alias.first.hashCode() + ((int[]) array[0])[0] + pair.sum(new Pair(null, 1));
    }

    static int previousTurn() {
        Pair last = new Pair(null, 0);
        for (int i = 0; i < 500; i++) {
            Pair next = new Pair(null, i);
            next.second += last.second;
            last = next;
        }
        return last.second;
    }

    static int recursive(int depth) {
        int[] cell = new int[depth];
        Pair pair = new Pair(null, depth);
        try {
            synchronized (pair) {
                return depth == 0 ? 1 / depth : recursive(depth - 1) + cell.length;
            }
        } catch (ArithmeticException e) {
            if (depth < 3) {
                throw e;
            }
            return pair.second;
        }
    }

    static void mayLeak(int i) {
        Pair pair = i % 2 == 0 ? new Pair(null, i) : new Leaky(i);
        pair.publish();
    }

    public static void main(String[] args) throws InterruptedException {
        long[] sums = new long[2];
        Thread other = new Thread(() -> {
            for (int i = 0; i < 60; i++) {
                sums[1] += recursive(10 + i * 2);
            }
        });
        other.start();
        for (int i = 0; i < 400; i++) {
            sums[0] += holdsAcrossCollections(i) + recursive(5);
            mayLeak(i);
        }
        other.join();
        int total = 0;
        for (Pair pair : leaked) {
            total += pair.second;
        }
        System.out.println(sums[0] + " " + sums[1] + " " + previousTurn() + " " + total);
    }
}
