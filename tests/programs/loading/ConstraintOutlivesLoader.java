package loading;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.util.Map;

/** A loader passes an object from one loader to another, and is unloaded. The two must still agree on its class. */
public class ConstraintOutlivesLoader {
    static final String PREFIX = "loading.ConstraintOutlivesLoader$";

    public static class Parcel {}

    public static class Sender {
        public static Parcel send() {
            return new Parcel();
        }
    }

    public static class Receiver {
        public static Parcel received;
    }

    public static class Courier implements Runnable {
        public void run() {
            Receiver.received = Sender.send();
        }
    }

    /** Defines each nested class itself, unless it is told which loader to ask. */
    static class Own extends ClassLoader {
        final Map<String, ClassLoader> others;

        Own(Map<String, ClassLoader> others) {
            this.others = others;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith(PREFIX)) {
                return super.loadClass(name, resolve);
            }
            ClassLoader other = others.get(name.substring(PREFIX.length()));
            if (other != null) {
                return other.loadClass(name);
            }
            try (InputStream in = getSystemResourceAsStream(name.replace('.', '/').concat(".class"))) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    static WeakReference<ClassLoader> deliver(ClassLoader sender, ClassLoader receiver) throws Exception {
        ClassLoader courier = new Own(Map.of("Sender", sender, "Receiver", receiver));
        ((Runnable) courier.loadClass(PREFIX.concat("Courier")).getConstructor().newInstance()).run();
        return new WeakReference<>(courier);
    }

    public static void main(String[] args) throws Exception {
        ClassLoader receiver = new Own(Map.of());
        WeakReference<ClassLoader> courier = deliver(new Own(Map.of()), receiver);
        System.gc();
        System.out.println(courier.get() == null ? "unloaded" : "still there");
        try {
            System.out.println(receiver.loadClass(PREFIX.concat("Parcel")));
        } catch (LinkageError e) {
            System.out.println(e.getClass());
        }
    }
}
