package loading;

import java.io.IOException;
import java.io.InputStream;

/** An entry that has failed fails again without the loader being asked (JVMS 5.4.3). A lost nest host is no error. */
public class FailedResolution {
    public static class Late {}

    public static class User implements Runnable {
        public void run() {
            try {
                System.out.println(Late.class);
            } catch (NoClassDefFoundError e) {
                System.out.println(e);
            }
        }
    }

    static class Fickle extends ClassLoader {
        boolean refuses = true;

        Class<?> define(String name) throws IOException {
            try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            }
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("loading.")) {
                System.out.println("asked for " + name);
                if (refuses) {
                    throw new ClassNotFoundException(name);
                }
            }
            return super.loadClass(name, resolve);
        }
    }

    public static void main(String[] args) throws Exception {
        Fickle loader = new Fickle();
        Class<?> type = loader.define(User.class.getName());
        System.out.println(type.getNestHost());
        Runnable user = (Runnable) type.getConstructor().newInstance();
        user.run();
        loader.refuses = false;
        user.run();
        System.out.println(Class.forName(Late.class.getName(), false, loader));
        user.run();
    }
}
