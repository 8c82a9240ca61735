import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Stream pipelines with lambdas and collectors. */
public class Streams {
    static final int ROUNDS = 210;

    record Order(int customer, int quantity, long price) {}

    public static void main(String[] args) {
        List<Order> orders = IntStream.range(0, 4000).mapToObj(i -> new Order(i % 97, i % 5, i * 31L % 1000))
                .toList();
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            int least = round % 3;
            checksum += orders.stream()
                    .filter(order -> order.quantity() > least)
                    .collect(Collectors.groupingBy(Order::customer, Collectors.summingLong(Order::price)))
                    .hashCode();
            checksum += orders.stream().map(Order::price).distinct().sorted().limit(100)
                    .reduce(0L, Long::sum);
            checksum += IntStream.range(0, 10_000).filter(n -> n % 3 == least).mapToLong(n -> (long) n * n)
                    .sum();
        }
        System.out.println(checksum);
    }
}
