import java.io.*;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.*;

/** Both ends of the named pipe "fifo", each in a thread of its own. */
public class Fifo {
    static final Path PATH = Path.of("fifo");
    static final ExecutorService other = Executors.newSingleThreadExecutor();

    static void line() throws IOException {
        System.out.println(new BufferedReader(new FileReader("fifo")).readLine());
    }

    public static void main(String[] args) throws Exception {
        try {
            meet();
        } finally {
            other.shutdownNow();
        }
    }

    static void meet() throws Exception {
        Thread waiter = other.submit(Thread::currentThread).get();
        Future<InputStream> opening = other.submit(() -> new FileInputStream("fifo"));
        while (!waiter.getStackTrace()[0].getMethodName().equals("open0"))
            Thread.sleep(1);
        Thread.sleep(20);
        System.out.println("with no writer: " + opening.isDone() + " " + waiter.getState());
        try (OutputStream out = new FileOutputStream("fifo")) {
            opening.get().close();
            out.write(1);
        } catch (IOException e) {
            System.out.println("with no reader: " + e.getMessage());
        }

        byte[] data = new byte[300_000];
        new Random(1).nextBytes(data);
        Future<?> writing = other.submit(() -> {
            try (OutputStream out = new FileOutputStream("fifo")) {
                out.write(data);
            }
            return null;
        });
        System.out.println("more than fits: " + Arrays.equals(data, Files.readAllBytes(PATH)));
        writing.get();

        writing = other.submit(() -> {
            try (FileChannel out = FileChannel.open(PATH, StandardOpenOption.WRITE)) {
                return out.write(new ByteBuffer[] {ByteBuffer.wrap(data, 0, 99_000), ByteBuffer.wrap(data, 99_000, 201_000)});
            }
        });
        try (InputStream in = new BufferedInputStream(new FileInputStream("fifo"))) {
            System.out.println("in parts: " + Arrays.equals(data, in.readAllBytes()) + " " + writing.get());
        }

        try (FileChannel both = FileChannel.open(PATH, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            Future<?> reading = other.submit(() -> both.read(ByteBuffer.allocate(1)));
            while (!waiter.getStackTrace()[0].getMethodName().equals("read0"))
                Thread.sleep(1);
            other.shutdownNow();
            reading.get();
        } catch (ExecutionException e) {
            System.out.println("interrupted: " + e.getCause());
        }
    }
}
