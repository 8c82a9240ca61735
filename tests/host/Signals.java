import java.io.*;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.util.concurrent.*;
import sun.misc.Signal;

/** Writes to a mapped file, registers a hook, creates the file "ready", and then does what args[0] names. */
public class Signals {
    static volatile long counter;

    static native void blockInNativeCode();

    static void writeFile(String name) {
        try (Writer writer = new FileWriter(name)) {
            writer.write(name);
        } catch (IOException exception) {
            throw new UncheckedIOException(exception);
        }
    }

    static void spin() {
        for (;;)
            counter++;
    }

    static void lockBoth(Object first, Object second, Phaser phaser) {
        synchronized (first) {
            phaser.arriveAndAwaitAdvance();
            synchronized (second) {
                counter++;
            }
        }
    }

    public static void main(String[] args) throws Exception {
        String mode = args[0];
        new RandomAccessFile("mapped", "rw").getChannel().map(FileChannel.MapMode.READ_WRITE, 0, 4).put("DATA".getBytes());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            writeFile("hook");
            if (mode.equals("endless-hook"))
                spin();
        }));
        Semaphore signals = new Semaphore(0);
        if (mode.equals("handler")) {
            Signal.handle(new Signal("INT"), signal -> signals.release());
            Signal.handle(new Signal("USR1"), signal -> System.exit(7));
        }
        if (mode.equals("native"))
            System.loadLibrary("signals");
        else
            writeFile("ready");
        switch (mode) {
            case "sleep", "endless-hook" -> Thread.sleep(60_000);
            case "wait" -> new CountDownLatch(1).await();
            case "read" -> System.in.read();
            case "spin" -> spin();
            case "native" -> blockInNativeCode();
            case "halt" -> Runtime.getRuntime().halt(3);
            case "print" -> {
                for (String line = "x".repeat(9999);;)
                    System.out.println(line);
            }
            case "handler" -> {
                for (int count = 1;; count++) {
                    signals.acquire();
                    writeFile("signal" + count);
                }
            }
            case "deadlock" -> {
                Phaser phaser = new Phaser(2);
                new Thread(() -> lockBoth("a", "b", phaser)).start();
                lockBoth("b", "a", phaser);
            }
        }
    }
}
