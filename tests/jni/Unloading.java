import java.nio.file.Files;
import java.nio.file.Path;

/** Has a loader of its own load unloading.c, which defines a class; and then lets that loader go. */
public class Unloading extends ClassLoader {
    public static class Guest implements Runnable {
        static native Class<?> define(ClassLoader loader, byte[] bytes);

        public void run() {
            System.loadLibrary("unloading");
            ClassLoader own = Guest.class.getClassLoader();
            System.out.println(define(own, bytesOf("Unloading$Defined")).getClassLoader() == own);
        }
    }

    static class Defined {}

    public static byte[] bytesOf(String name) {
        try {
            return Files.readAllBytes(Path.of(name + ".class"));
        } catch (java.io.IOException e) {
            throw new java.io.UncheckedIOException(e);
        }
    }

    static void visit() throws Exception {
        byte[] bytes = bytesOf("Unloading$Guest");
        ((Runnable) new Unloading().defineClass(null, bytes, 0, bytes.length).getConstructor().newInstance()).run();
    }

    public static void main(String[] args) throws Exception {
        visit();
        for (int i = 0; i < 500 && !Files.exists(Path.of("unloaded.txt")); i++) {
            System.gc();
            Thread.sleep(10);
        }
        System.out.println(Files.deleteIfExists(Path.of("unloaded.txt")));
    }
}
