package memory;

import java.util.Map;
import java.util.WeakHashMap;

/** A WeakHashMap loses the entries whose keys have gone. */
public class WeakKeys {
    public static void main(String[] args) throws Exception {
        Map<Object, String> notes = new WeakHashMap<>();
        Object kept = new String("kept");
        notes.put(kept, "stays");
        notes.put(new String("lost"), "goes");
        System.gc();
        while (notes.size() > 1) {
            Thread.sleep(1);
        }
        System.out.println(notes + " " + notes.containsKey(kept));
    }
}
