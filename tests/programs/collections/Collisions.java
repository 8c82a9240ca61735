package collections;

import java.util.HashMap;
import java.util.Map;

/** Keys with equal hash codes turn a bucket into a tree. */
public class Collisions {
    record Key(int id) implements Comparable<Key> {
        @Override
        public int hashCode() {
            return id % 2;
        }

        @Override
        public int compareTo(Key other) {
            return Integer.compare(id, other.id);
        }
    }

    public static void main(String[] args) {
        Map<Key, Integer> map = new HashMap<>();
        for (int i = 0; i < 100; i++) {
            map.put(new Key(i), i);
        }
        map.keySet().removeIf(key -> key.id() % 3 != 0);
        System.out.println(map.values() + " " + map.get(new Key(33)) + " " + map.get(new Key(34)));
    }
}
