package loading;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.IntSupplier;

/** One class file in two loaders makes two classes. */
public class TwoNamespaces {
    public static class Counter implements IntSupplier {
        static int count;

        @Override
        public int getAsInt() {
            return ++count;
        }
    }

    static class ChildFirst extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.endsWith("Counter")) {
                return super.loadClass(name, resolve);
            }
            try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Counter.count = 100;
        for (int i = 0; i < 2; i++) {
            Class<?> type = Class.forName(Counter.class.getName(), true, new ChildFirst());
            IntSupplier counter = (IntSupplier) type.getConstructor().newInstance();
            System.out.println(type + " " + (counter instanceof Counter) + " " + counter.getAsInt());
            try {
                System.out.println((Counter) counter);
            } catch (ClassCastException e) {
                System.out.println(e.getClass().getName());
            }
        }
    }
}
