import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The third insertion doubles the table, which changes the order of the keys. */
public class Resize {
    public static void main(String[] args) {
        Map<Integer, Integer> resized = new ConcurrentHashMap<>(2);
        resized.put(4, 4);
        resized.put(1, 1);
        resized.put(2, 2);
        while (true) { }
    }
}
