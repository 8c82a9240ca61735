package nio;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ReadOnlyBufferException;
import java.util.Arrays;
import java.util.List;

/** Heap and direct buffers, their views and byte orders. */
public class Buffers {
    public static void main(String[] args) {
        for (ByteBuffer buffer : List.of(ByteBuffer.allocate(32), ByteBuffer.allocateDirect(32))) {
            buffer.put((byte) 1).putInt(0x01020304).putDouble(1.5).putChar('中').flip();
            System.out.println(buffer + " " + buffer.get() + " "
                    + buffer.order(ByteOrder.LITTLE_ENDIAN).getInt());
            System.out.println(buffer.order(ByteOrder.BIG_ENDIAN).getDouble() + " "
                    + buffer.slice().getChar());
            try {
                buffer.getLong();
            } catch (BufferUnderflowException e) {
                System.out.println(e);
            }
            buffer.clear().asIntBuffer().put(new int[] {1, 2, 3, 4, 5, 6, 7, 8});
            long[] longs = new long[4];
            buffer.asLongBuffer().get(longs);
            System.out.println(Arrays.toString(longs) + " " + buffer.hashCode());
            try {
                buffer.asReadOnlyBuffer().put((byte) 0);
            } catch (ReadOnlyBufferException e) {
                System.out.println(e);
            }
        }
    }
}
