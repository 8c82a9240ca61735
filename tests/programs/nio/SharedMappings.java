package nio;

import static java.nio.channels.FileChannel.MapMode.*;
import static java.nio.file.StandardOpenOption.*;

import java.io.*;
import java.lang.invoke.*;
import java.nio.*;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.util.zip.*;

/** Mappings of one file share their bytes with each other, with channels and with streams, without force. */
public class SharedMappings {
    static String getText(ByteBuffer buffer, int index, int length) {
        byte[] bytes = new byte[length];
        buffer.get(index, bytes);
        return new String(bytes).replace('\0', '0');
    }

    public static void main(String[] args) throws Exception {
        Path path = Files.writeString(Path.of("shared"), ".".repeat(12288));
        try (FileChannel channel = FileChannel.open(path, READ, WRITE)) {
            MappedByteBuffer first = channel.map(READ_WRITE, 0, 12288), second = channel.map(READ_WRITE, 2, 8);
            MappedByteBuffer readOnly = channel.map(READ_ONLY, 0, 12288), copy = channel.map(PRIVATE, 0, 12288);
            first.put(2, (byte) 'A');
            second.put(1, (byte) 'B');
            System.out.println(getText(first, 0, 6) + " " + getText(second, 0, 4) + " " + getText(readOnly, 0, 6));
            second.force();
            first.force(1, 3);
            System.out.println("file: " + Files.readString(path).substring(0, 6));

            copy.put(0, (byte) 'p');
            first.put(1, (byte) 'C').put(5000, (byte) 'D');
            System.out.println("private: " + getText(copy, 0, 6) + " " + getText(copy, 5000, 2));

            channel.write(ByteBuffer.wrap("EF".getBytes()), 4095);
            System.out.println("across pages: " + getText(readOnly, 4094, 4));
            channel.read(first.slice(8, 2), 4095);
            channel.write(readOnly.slice(1, 3), 10);
            first.slice(13, 2).put(second.slice(0, 2));
            System.out.println("transfers: " + Files.readString(path).substring(0, 16));

            VarHandle ints = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
            System.out.println(ints.compareAndSet(first, 16, 0x2e2e2e2e, 0x47484950) + " "
                               + ints.compareAndSet(first, 16, 0, 1) + " " + getText(readOnly, 16, 4));

            Deflater deflater = new Deflater();
            deflater.setInput("inflated".getBytes());
            deflater.finish();
            int length = deflater.deflate(first.slice(100, 100));
            Inflater inflater = new Inflater();
            inflater.setInput(readOnly.slice(100, length));
            inflater.inflate(first.slice(300, 8));
            System.out.println(getText(readOnly, 300, 8));

            first.put(9000, (byte) 'X');
            channel.truncate(3);
            System.out.println("truncated: " + Files.size(path) + " " + getText(first, 0, 6));
            try {
                first.get(9000, new byte[100]);
                for (int i = 0; i < 10; i++)
                    Thread.sleep(1); /* HotSpot may deliver the error late. */
            } catch (InternalError error) {
                System.out.println(error.getClass());
            }
            try (OutputStream output = new FileOutputStream("shared")) {
                output.write("rewritten".getBytes());
            }
            System.out.println(getText(readOnly, 0, 10));
            Files.delete(path);
            first.put(0, (byte) 'R');
            System.out.println("deleted: " + getText(readOnly, 0, 10));
        }
    }
}
