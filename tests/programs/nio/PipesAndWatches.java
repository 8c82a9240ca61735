package nio;

import static java.nio.file.StandardWatchEventKinds.*;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;

public class PipesAndWatches {
    public static void main(String[] args) throws Exception {
        Pipe pipe = Pipe.open();
        Thread writer = new Thread(() -> {
            try (Pipe.SinkChannel sink = pipe.sink()) {
                sink.write(ByteBuffer.allocate(500_000));
            } catch (IOException e) {
                System.out.println(e);
            }
        });
        writer.start();
        System.out.println(Channels.newInputStream(pipe.source()).readAllBytes().length);

        Pipe idle = Pipe.open();
        idle.source().configureBlocking(false);
        System.out.println(idle.source().read(ByteBuffer.allocate(1)));
        idle.source().configureBlocking(true);
        Thread reader = new Thread(() -> {
            try {
                idle.source().read(ByteBuffer.allocate(1));
            } catch (IOException e) {
                System.out.println(e);
            }
        });
        reader.start();
        Thread.sleep(20);
        reader.interrupt();
        reader.join();
        try {
            idle.sink().write(ByteBuffer.allocate(1));
        } catch (IOException e) {
            System.out.println(e);
        }

        Path folder = Files.createDirectory(Path.of("watched"));
        try (WatchService service = FileSystems.getDefault().newWatchService()) {
            WatchKey key = folder.register(service, ENTRY_CREATE, ENTRY_DELETE);
            Files.delete(Files.createFile(folder.resolve("brief")));
            for (int seen = 0; seen < 2; key.reset()) {
                for (WatchEvent<?> event : service.take().pollEvents())
                    System.out.println(++seen + " " + event.kind() + " " + event.context());
            }
            key.cancel();
        }
    }
}
