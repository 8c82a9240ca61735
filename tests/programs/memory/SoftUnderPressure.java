// flags: -Xms24m -Xmx24m -Xmn4m
package memory;

import java.lang.ref.SoftReference;

/** Soft references are cleared before memory runs out. */
public class SoftUnderPressure {
    public static void main(String[] args) {
        SoftReference<byte[]> cache = new SoftReference<>(new byte[12 << 20]);
        System.out.println(cache.refersTo(null));
        byte[] needed = new byte[12 << 20];
        System.out.println(cache.refersTo(null) + " " + needed.length);
    }
}
