import java.io.*;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.util.zip.*;

/** Crosses the boundary with the host in many ways, in the directory that it is given. */
public class Effects {
    public static void main(String[] args) throws Exception {
        Path folder = Path.of(args[0]);
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        System.out.print("name? ");
        String name = input.readLine();
        try (OutputStream log = new FileOutputStream(folder.resolve("log").toFile(), true)) {
            log.write(name.getBytes());
        }
        Thread.sleep(1);
        long time = System.nanoTime();

        try (OutputStream packed = new GZIPOutputStream(Files.newOutputStream(folder.resolve("packed")))) {
            for (int i = 0; i < 100; i++)
                packed.write(name.getBytes());
        }
        try (RandomAccessFile file = new RandomAccessFile(folder.resolve("mapped").toFile(), "rw")) {
            file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, 8).putLong(time);
        }
        try (InputStream packed = new GZIPInputStream(Files.newInputStream(folder.resolve("packed")))) {
            System.err.print("more? ");
            System.out.println(input.readLine() + " " + packed.readAllBytes().length + " " + Files.list(folder).count());
        }
    }
}
