package loading;

import java.io.IOException;
import java.io.InputStream;

/** The VM locks a loader that is not parallel capable, so a careless loadClass is still asked only once. */
public class OneAtATime {
    public static class Wanted {}

    public static class Task implements Runnable {
        public void run() {
            new Wanted();
        }
    }

    static class Careless extends ClassLoader {
        Class<?> define(String name) throws IOException {
            try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            }
        }

        @Override
        public Class<?> loadClass(String name) throws ClassNotFoundException {
            if (!name.endsWith("$Wanted")) {
                return super.loadClass(name);
            }
            System.out.println("asked, holding the lock: " + Thread.holdsLock(this));
            try {
                Thread.sleep(5);
                return define(name);
            } catch (IOException | InterruptedException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Runnable task = (Runnable) new Careless().define(Task.class.getName()).getConstructor().newInstance();
        Thread[] threads = {new Thread(task), new Thread(task), new Thread(task)};
        for (Thread thread : threads) {
            thread.start();
        }
        for (Thread thread : threads) {
            thread.join();
        }
    }
}
