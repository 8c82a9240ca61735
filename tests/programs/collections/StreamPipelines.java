package collections;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Streams are lazy, and can be used once. */
public class StreamPipelines {
    public static void main(String[] args) {
        System.out.println(Stream.of("one", "three", "five").peek(System.out::println)
                .filter(word -> word.length() > 3).findFirst());
        System.out.println(Stream.iterate(1, n -> n * 3).skip(1).takeWhile(n -> n < 500).toList());
        System.out.println(Stream.of("b a", "c a").flatMap(line -> Arrays.stream(line.split(" "))).distinct()
                .sorted().toList());
        System.out.println(IntStream.rangeClosed(1, 20).filter(n -> n % 3 == 0).mapToLong(n -> n * n)
                .summaryStatistics());
        Stream<Integer> once = Stream.of(1);
        once.count();
        try {
            once.count();
        } catch (IllegalStateException e) {
            System.out.println(e);
        }
    }
}
