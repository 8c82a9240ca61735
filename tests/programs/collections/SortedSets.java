package collections;

import java.util.BitSet;
import java.util.List;
import java.util.TreeSet;

/** Navigation in trees, and sets of bits. */
public class SortedSets {
    public static void main(String[] args) {
        TreeSet<Integer> set = new TreeSet<>(List.of(50, 10, 40, 20, 30));
        System.out.println(set.floor(25) + " " + set.higher(50) + " " + set.headSet(30) + " "
                + set.descendingSet());
        BitSet primes = new BitSet();
        primes.set(2, 100);
        for (int p = 2; p >= 0; p = primes.nextSetBit(p + 1)) {
            for (int multiple = p * p; multiple < 100; multiple += p) {
                primes.clear(multiple);
            }
        }
        System.out.println(primes + " " + primes.cardinality());
        try {
            new TreeSet<Object>().add(new Object());
        } catch (ClassCastException e) {
            System.out.println(e);
        }
    }
}
