// flags: -Xms16m -Xmx16m
package memory;

import java.util.ArrayList;
import java.util.List;

/** OutOfMemoryError can be caught, and the program goes on. */
public class HeapExhausted {
    public static void main(String[] args) {
        List<byte[]> hoard = new ArrayList<>();
        for (int round = 0; round < 2; round++) {
            try {
                while (true) {
                    hoard.add(new byte[1 << 20]);
                }
            } catch (OutOfMemoryError e) {
                int held = hoard.size();
                hoard.clear();
                System.out.println(e + " " + (held > 4 && held < 16));
            }
        }
        try {
            System.out.println(new long[Integer.MAX_VALUE].length);
        } catch (OutOfMemoryError e) {
            System.out.println(e);
        }
        try {
            System.out.println(new long[1 << 30].length);
        } catch (OutOfMemoryError e) {
            System.out.println(e);
        }
        try {
            System.out.println(new int[64][1 << 20].length);
        } catch (OutOfMemoryError e) {
            System.out.println(e);
        }
    }
}
