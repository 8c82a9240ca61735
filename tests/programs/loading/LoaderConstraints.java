package loading;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.security.ProtectionDomain;
import java.util.List;

/** Two loaders that share a field or a method must agree on the classes in its descriptor (JVMS 5.3.4). */
public class LoaderConstraints {
    public static class Token {}

    public static class Shared {
        public static Token kept;

        public static Token make() {
            return new Token();
        }

        public void take(Token token) {}
    }

    public interface Taker {
        void take(Token token);
    }

    public static class Calls implements Runnable {
        public void run() {
            Shared.make();
            new Token();
        }
    }

    public static class Reads implements Runnable {
        public void run() {
            Object kept = Shared.kept;
            new Token();
        }
    }

    public static class Overrides extends Shared implements Runnable {
        public void take(Token token) {}

        public void run() {
            new Token();
        }
    }

    public static class Implements implements Taker, Runnable {
        public void take(Token token) {}

        public void run() {
            new Token();
        }
    }

    /** Has its own copy of some classes, and leaves the rest to its parent. */
    static class Child extends ClassLoader {
        private final List<String> own;

        Child(String... own) {
            super("child", LoaderConstraints.class.getClassLoader());
            this.own = List.of(own);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!own.contains(name)) {
                return super.loadClass(name, resolve);
            }
            try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
                byte[] bytes = in.readAllBytes();
                ByteBuffer direct = ByteBuffer.allocateDirect(3 + bytes.length).put(3, bytes).position(3);
                return defineClass(name, direct, (ProtectionDomain) null);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    static void attempt(Child loader, String name) throws ReflectiveOperationException {
        try {
            ((Runnable) loader.loadClass(name).getConstructor().newInstance()).run();
            System.out.println("agreed");
        } catch (LinkageError e) {
            System.out.println(e.toString().replaceAll("@\\p{XDigit}+", "@"));
        }
    }

    public static void main(String[] args) throws Exception {
        String token = Token.class.getName();
        for (Class<?> user : List.of(Calls.class, Reads.class, Overrides.class, Implements.class)) {
            String name = user.getName();
            attempt(new Child(name), name);
            attempt(new Child(name, token), name);
            Child early = new Child(name, token);
            early.loadClass(token);
            attempt(early, name);
        }
    }
}
