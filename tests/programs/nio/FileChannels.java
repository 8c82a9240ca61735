package nio;

import java.io.FileOutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Positions, gathering writes, transfers and locks. */
public class FileChannels {
    public static void main(String[] args) throws Exception {
        try (FileChannel channel = new RandomAccessFile("data", "rw").getChannel();
                FileChannel copy = new FileOutputStream("copy").getChannel()) {
            channel.write(new ByteBuffer[] {ByteBuffer.wrap("hello ".getBytes()),
                    ByteBuffer.wrap("world!".getBytes())});
            channel.write(ByteBuffer.wrap("W".getBytes()), 6);
            channel.truncate(11).force(true);
            ByteBuffer buffer = ByteBuffer.allocateDirect(20);
            System.out.println(channel.position() + " " + channel.read(buffer, 3) + " "
                    + StandardCharsets.UTF_8.decode(buffer.flip()));
            System.out.println(channel.transferTo(6, 100, copy));
            try (FileLock lock = channel.lock()) {
                System.out.println(lock.isValid());
            }
        }
        System.out.println(Files.readString(Path.of("copy")));
    }
}
