// jdk: 21
package modern;

import java.util.LinkedHashMap;
import java.util.List;

/** Sequenced collections, and other additions of JDK 21. */
public class Sequenced {
    public static void main(String[] args) {
        LinkedHashMap<String, Integer> map = new LinkedHashMap<>();
        map.put("b", 2);
        map.putFirst("a", 1);
        System.out.println(map.reversed() + " " + map.lastEntry() + " "
                + List.of(1, 2, 3).reversed().getFirst());
        System.out.println(Math.clamp(15L, 0, 10) + " " + new StringBuilder().repeat("ab", 3) + " "
                + Character.isEmoji(0x1F600));
        System.out.println(Float.float16ToFloat(Float.floatToFloat16(0.1f)) + " "
                + Integer.compress(0xCAFE, 0xFF00));
        System.out.println(Sequenced.class.accessFlags());
    }
}
