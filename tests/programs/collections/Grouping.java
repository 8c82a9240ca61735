package collections;

import java.util.List;
import java.util.stream.Collectors;

/** Collectors that group, partition and join. */
public class Grouping {
    record Sale(String city, String item, double amount) {}

    public static void main(String[] args) {
        List<Sale> sales = List.of(new Sale("Xi'an", "tea", 3.5), new Sale("Oslo", "fish", 12),
                new Sale("Oslo", "tea", 4));
        System.out.println(sales.stream()
                .collect(Collectors.groupingBy(Sale::city, Collectors.summingDouble(Sale::amount))));
        System.out.println(sales.stream()
                .collect(Collectors.partitioningBy(sale -> sale.amount() > 5, Collectors.counting())));
        System.out.println(sales.stream().map(Sale::item).collect(Collectors.joining(", ", "[", "]")));
        try {
            sales.stream().collect(Collectors.toMap(Sale::item, Sale::amount));
        } catch (IllegalStateException e) {
            System.out.println(e);
        }
    }
}
