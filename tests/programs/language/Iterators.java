package language;

import java.util.Iterator;
import java.util.stream.StreamSupport;

/** An Iterable of one's own, in a for loop and a stream. */
public class Iterators {
    record Countdown(int from) implements Iterable<Integer> {
        @Override
        public Iterator<Integer> iterator() {
            return new Iterator<>() {
                int left = from;

                @Override
                public boolean hasNext() {
                    return left > 0;
                }

                @Override
                public Integer next() {
                    return left--;
                }
            };
        }
    }

    public static void main(String[] args) {
        for (int n : new Countdown(3)) {
            System.out.println(n);
        }
        System.out.println(
                StreamSupport.stream(new Countdown(10).spliterator(), false).reduce(1, (a, b) -> a * b));
        try {
            new Countdown(1).iterator().remove();
        } catch (UnsupportedOperationException e) {
            System.out.println(e);
        }
    }
}
