// flags: -XX:MaxDirectMemorySize=4m
package memory;

import java.nio.ByteBuffer;

/** Direct buffers have a limit of their own, and are freed with their objects. */
public class DirectMemoryLimit {
    public static void main(String[] args) {
        for (int i = 0; i < 6; i++) {
            System.out.println(ByteBuffer.allocateDirect(1 << 20).capacity());
        }
        try {
            ByteBuffer.allocateDirect(5 << 20);
        } catch (OutOfMemoryError e) {
            System.out.println(e.getClass().getName());
        }
    }
}
