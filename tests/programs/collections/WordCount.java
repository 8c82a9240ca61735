package collections;

import java.util.HashMap;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Counting words with each kind of map. */
public class WordCount {
    public static void main(String[] args) {
        String[] words = "it was the best of times it was the worst of times".split(" ");
        List<Map<String, Integer>> maps =
                List.of(new HashMap<>(), new LinkedHashMap<>(), new TreeMap<>(), new Hashtable<>());
        for (Map<String, Integer> counts : maps) {
            for (String word : words) {
                counts.merge(word, 1, Integer::sum);
            }
            counts.computeIfPresent("best", (word, count) -> null);
            System.out.println(counts + " " + counts.getOrDefault("best", 0) + " "
                    + counts.equals(maps.get(0)));
        }
    }
}
