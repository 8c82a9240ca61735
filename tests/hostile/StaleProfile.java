import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Runs Leaf.j in loaders that agree with those of Middle.j on the class Box, and lets them be unloaded. Then runs it in
 * loaders that do not, whose code comes to lie where that of the first did.
 */
public class StaleProfile {
    public static class Box {}

    public static class Base {
        public void take(Box box) {}
    }

    static class Loader extends ClassLoader {
        Class<?> middle;

        Class<?> define(String file) throws Exception {
            byte[] bytes = Files.readAllBytes(Path.of(file));
            return defineClass(null, bytes, 0, bytes.length);
        }

        @Override
        protected Class<?> findClass(String name) {
            return middle;
        }
    }

    static int ran, refused;

    static void runLeaves(Class<?> middle) throws Exception {
        for (int i = 0; i < 40; i++) {
            Loader loader = new Loader();
            loader.middle = middle;
            Runnable leaf = (Runnable) loader.define("defined/Leaf.class").getConstructor().newInstance();
            for (int j = 0; j < 6; j++) {
                try {
                    leaf.run();
                    ran++;
                } catch (LinkageError e) {
                    refused++;
                }
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Loader stranger = new Loader();
        stranger.define("StaleProfile$Box.class");
        runLeaves(new Loader().define("defined/Middle.class"));
        System.gc();
        runLeaves(stranger.define("defined/Middle.class"));
        System.out.println(ran + " ran, " + refused + " were refused");
    }
}
