package nio;

import static java.nio.file.StandardOpenOption.*;

import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;

/** A mapping and the other ways to its file see each other's writes, with no force. */
public class MappingsAndStreams {
    public static void main(String[] args) throws Exception {
        Path path = Path.of("shared");
        MappedByteBuffer mapped;
        try (FileChannel channel = FileChannel.open(path, CREATE, READ, WRITE)) {
            mapped = channel.map(FileChannel.MapMode.READ_WRITE, 5000, 8);
            channel.map(FileChannel.MapMode.PRIVATE, 5000, 8).put(7, (byte) 'p');
            try (FileLock lock = channel.lock()) {
                channel.tryLock();
            } catch (OverlappingFileLockException e) {
                System.out.println(e);
            }
        }
        mapped.put("mapped".getBytes());
        System.out.println(new String(Files.readAllBytes(path), 5000, 8).replace('\0', '.'));
        try (RandomAccessFile file = new RandomAccessFile("shared", "rw")) {
            file.seek(5006);
            file.write('!');
        }
        System.out.println((char) mapped.get(0) + " " + (char) mapped.get(6) + " " + mapped.load().isLoaded());

        try (FileChannel from = FileChannel.open(path);
             FileChannel to = FileChannel.open(Path.of("copy"), CREATE, READ, WRITE)) {
            System.out.println(from.transferTo(0, 9000, to) + " " + to.transferFrom(from, 10, 6000) + " " + to.size());
        }
        try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(path)) {
            ByteBuffer buffer = ByteBuffer.allocate(3);
            System.out.println(channel.read(buffer, 5000).get() + " " + new String(buffer.array()));
        }
        try (FileChannel channel = FileChannel.open(path)) {
            Thread.currentThread().interrupt();
            channel.size();
        } catch (ClosedByInterruptException e) {
            System.out.println(e);
        }
    }
}
