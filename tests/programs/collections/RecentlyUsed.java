package collections;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;

/** A cache that forgets its oldest entry, and a deque of what it forgot. */
public class RecentlyUsed {
    public static void main(String[] args) {
        Deque<Character> evicted = new ArrayDeque<>();
        Map<Character, Integer> cache = new LinkedHashMap<>(4, 0.75f, true) {
            @Override
            protected boolean removeEldestEntry(Map.Entry<Character, Integer> eldest) {
                return size() > 3 && evicted.offerFirst(eldest.getKey());
            }
        };
        "abcadbeafa".chars().forEach(c -> cache.put((char) c, c));
        System.out.println(cache + " " + evicted);
    }
}
