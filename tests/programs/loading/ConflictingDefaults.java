package loading;

import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** An interface gains a default method that another one already has, so a super call has two to choose from. */
public class ConflictingDefaults {
    public interface Counter {
        default int count() {
            return 1;
        }
    }

    public interface Version1 {}

    public interface Version2 {
        default int count() {
            return 2;
        }
    }

    public interface Both extends Counter, Version1 {}

    public static class Parent implements Counter, Version1 {}

    public static class ViaClass extends Parent {
        @Override
        public int count() {
            return 10 + super.count();
        }
    }

    public static class ViaInterface implements Both {
        @Override
        public int count() {
            return 20 + Both.super.count();
        }
    }

    static class Renamer extends ClassLoader {
        Class<?> define(String name, String version) throws IOException {
            byte[] bytes = Counter.class.getResourceAsStream("ConflictingDefaults$" + name + ".class").readAllBytes();
            String text = new String(bytes, StandardCharsets.ISO_8859_1).replace("Version1", version);
            return defineClass(null, text.getBytes(StandardCharsets.ISO_8859_1), 0, bytes.length);
        }
    }

    /** Often enough for the caller to become hot. */
    static void callOften(Class<?> type) throws Exception {
        Counter counter = (Counter) type.getConstructor().newInstance();
        int sum = 0;
        int errors = 0;
        for (int i = 0; i < 500; i++) {
            try {
                sum += counter.count();
            } catch (IncompatibleClassChangeError e) {
                errors++;
            }
        }
        System.out.println(type.getName() + ": sum " + sum + ", errors " + errors);
    }

    public static void main(String[] args) throws Exception {
        for (String version : new String[] {"Version1", "Version2"}) {
            Renamer loader = new Renamer();
            loader.define("Both", version);
            loader.define("Parent", version);
            callOften(loader.define("ViaClass", version));
            callOften(loader.define("ViaInterface", version));
        }
    }
}
