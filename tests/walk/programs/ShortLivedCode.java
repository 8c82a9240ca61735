import java.io.InputStream;
import java.util.concurrent.FutureTask;

/** Threads, frames and classes that end while the run goes on, so that later ones reuse their memory. */
public class ShortLivedCode {
    static int total;

    public static class Plugin implements Runnable {
        static int runCount;
        int[] values = new int[2];

        public void run() {
            values[1] = ++runCount;
            String missing = null;
            missing.length();
        }
    }

    static class PluginLoader extends ClassLoader {
        Runnable createPlugin(byte[] bytes) throws Exception {
            Class<?> type = defineClass("ShortLivedCode$Plugin", bytes, 0, bytes.length);
            return (Runnable) type.getConstructor().newInstance();
        }
    }

    static class Worker extends Thread {
        public void run() {
            int previous = total;
            total = previous + 1;
            if (previous == 1)
                throw new IllegalStateException("second worker");
        }
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes;
        try (InputStream input = ShortLivedCode.class.getResourceAsStream("ShortLivedCode$Plugin.class")) {
            bytes = input.readAllBytes();
        }
        for (int round = 0; round < 3; round++) {
            new FutureTask<>(new PluginLoader().createPlugin(bytes), null).run();
            Worker worker = new Worker();
            worker.start();
            worker.join();
            System.gc();
        }
        System.out.println(total);
    }
}
