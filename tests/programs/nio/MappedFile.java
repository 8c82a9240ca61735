package nio;

import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A file is changed through memory. */
public class MappedFile {
    public static void main(String[] args) throws Exception {
        Path path = Files.writeString(Path.of("mapped"), "lower case");
        try (FileChannel channel =
                FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            MappedByteBuffer memory = channel.map(FileChannel.MapMode.READ_WRITE, 0, 5);
            for (int i = 0; i < memory.limit(); i++) {
                memory.put(i, (byte) Character.toUpperCase(memory.get(i)));
            }
            memory.force();
        }
        System.out.println(Files.readString(path));
    }
}
