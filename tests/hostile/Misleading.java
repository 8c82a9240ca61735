import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

/** Classes and names that could lead the screen or a trace astray. tests/shell/misleading alters the class files. */
public class Misleading {
    /** Its sipush is overwritten with what is no bytecode. */
    static final class Garbled {
        int number() {
            return 0x7e7e;
        }
    }

    static Object garbled() {
        return Garbled.class;
    }

    /** Its underscore becomes a parenthesis. */
    interface Odd_name {
        void run();
    }

    static void parenthesis() {
        Odd_name lambda = () -> {};
    }

    static void namesake() {
        Object impostor = new StringBuilder();
    }

    static void resized() throws Exception {
        new URLClassLoader(new URL[] {Path.of("").toUri().toURL()}, null).loadClass("Misleading$Garbled");
        System.gc();
        int[][] kept = new int[20][1000];
    }

    static void arrayName() throws Exception {
        Method find = ClassLoader.class.getDeclaredMethod("findLoadedClass0", String.class);
        find.setAccessible(true);
        find.invoke(new ClassLoader() {}, "[x");
    }
}

/** As a proxy, it does not count as a class of the user's. */
@SuppressWarnings("serial")
class StringBuilder extends Proxy {
    int value = -9;

    StringBuilder() {
        super((proxy, method, arguments) -> null);
    }
}
