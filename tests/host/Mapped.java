import java.io.*;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Each method maps the file "shared", which holds four dots. */
public class Mapped {
    static ByteBuffer map(FileChannel.MapMode mode) throws IOException {
        return new RandomAccessFile("shared", "rw").getChannel().map(mode, 0, 4);
    }

    static String getText(ByteBuffer buffer) {
        return "" + (char) buffer.get(0) + (char) buffer.get(1) + (char) buffer.get(2);
    }

    /** Writes a request, and polls until another process has answered it. */
    static void exchange() throws Exception {
        ByteBuffer buffer = map(FileChannel.MapMode.READ_WRITE).put(0, (byte) '?');
        while (buffer.get(1) == '.')
            Thread.sleep(5);
        System.out.println("read " + getText(buffer));
    }

    static void write() throws Exception {
        ByteBuffer first = map(FileChannel.MapMode.READ_WRITE), second = map(FileChannel.MapMode.READ_WRITE);
        ByteBuffer copy = map(FileChannel.MapMode.PRIVATE).put(2, (byte) 'p');
        String before = getText(second);
        first.put(0, (byte) 'A');
        second.put(1, (byte) 'B');
        System.out.println(before + " " + getText(first) + " " + getText(second) + " " + getText(copy));
        new FileOutputStream("shared").close();
        try {
            first.get(0);
        } catch (InternalError error) {
            System.out.println("fault");
        }
        try (Writer writer = new FileWriter("shared")) {
            writer.write("end.");
        }
    }

    static void mapLargeFile() throws Exception {
        try {
            FileChannel channel = new RandomAccessFile("shared", "rw").getChannel();
            System.out.println("mapped " + channel.map(FileChannel.MapMode.READ_WRITE, 0, 300 << 20).capacity());
        } catch (IOException exception) {
            System.out.println(exception.getMessage());
        }
    }
}
