import static java.nio.file.StandardOpenOption.*;

import java.nio.*;
import java.nio.channels.FileChannel;
import java.nio.file.*;

/** Direct buffers that Java and C both read and write. */
public class Buffers {
    static native long getCapacity(Object buffer);
    static native boolean hasAddress(Object buffer);
    static native long getDistance(Buffer from, Buffer to);
    static native void reverse(ByteBuffer buffer);
    static native void keepAddress(ByteBuffer buffer);
    static native int incrementAroundCallback(Runnable callback);
    static native ByteBuffer wrapStatic(int offset, long capacity);
    static native int getStaticByte(int index);
    static native ByteBuffer allocate(int capacity);
    static native void free(ByteBuffer buffer);

    static String getText(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.capacity()];
        buffer.get(0, bytes);
        return new String(bytes);
    }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("buffers");
        ByteBuffer direct = ByteBuffer.allocateDirect(8).put(0, "abcdefgh".getBytes());
        Object[] candidates = {"text", ByteBuffer.allocate(4), direct, direct.asIntBuffer(),
                               direct.asReadOnlyBuffer(), ByteBuffer.allocateDirect(0)};
        for (Object candidate : candidates)
            System.out.print(getCapacity(candidate) + " " + hasAddress(candidate) + ", ");
        System.out.println(getDistance(direct, direct.slice(3, 2)));
        reverse(direct.slice(1, 4));
        System.out.println(getText(direct));

        keepAddress(direct);
        direct.put(0, (byte) 10);
        System.out.println(incrementAroundCallback(() -> direct.put(0, (byte) (direct.get(0) * 2))) + " " + direct.get(0));

        ByteBuffer large = ByteBuffer.allocateDirect(300_000).put(0, (byte) 1).put(100_000, (byte) 2);
        reverse(large);
        System.out.println(large.get(0) + " " + large.get(199_999) + " " + large.get(299_999));

        ByteBuffer whole = wrapStatic(0, 6), part = wrapStatic(2, 3);
        part.put(0, (byte) 'X');
        System.out.println(getText(whole) + " " + (char) getStaticByte(2) + " " + getDistance(whole, part));
        whole = null;
        System.gc();
        reverse(part);
        System.out.println(getText(part));
        try {
            wrapStatic(0, -1);
        } catch (IllegalArgumentException exception) {
            System.out.println(exception.getClass());
        }
        for (int i = 0; i < 3; i++) {
            ByteBuffer allocated = allocate(1 << 20);
            System.out.print(allocated.get(1000) + " ");
            free(allocated.put(1000, (byte) 1));
        }
        System.out.println("freed");

        Path path = Files.writeString(Files.createTempFile(Path.of("."), "mapped", ""), "abc");
        try (FileChannel channel = FileChannel.open(path, READ, WRITE)) {
            reverse(channel.map(FileChannel.MapMode.READ_WRITE, 0, 3));
        }
        System.out.println(Files.readString(path));
        System.out.println("done");
    }
}
