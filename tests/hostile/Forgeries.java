import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Properties;
import java.util.zip.Inflater;
import jdk.internal.misc.Unsafe;

/** Ways to make a VM that trusts its library use an object as what it is not. Prints how each one ends. */
public class Forgeries {
    static final Unsafe UNSAFE = Unsafe.getUnsafe();

    interface Attempt {
        Object run() throws Throwable;
    }

    static void attempt(String what, Attempt attempt) {
        try {
            System.out.println(what + ": " + attempt.run());
        } catch (Throwable e) {
            System.out.println(what + ": " + e.getClass().getSimpleName());
        }
    }

    static <T> T with(T object, Class<?> owner, String field, Object value) {
        long offset = UNSAFE.objectFieldOffset(owner, field);
        if (value instanceof Long number) UNSAFE.putLong(object, offset, number);
        else UNSAFE.putReference(object, offset, value);
        return object;
    }

    static Object field(Object object, Class<?> owner, String name) {
        return UNSAFE.getReference(object, UNSAFE.objectFieldOffset(owner, name));
    }

    /* ---- Classes ---- */

    static class Loader extends ClassLoader implements Cloneable {
        Class<?> define(byte[] bytes, ProtectionDomain domain) {
            return defineClass(null, bytes, 0, bytes.length, domain);
        }

        Loader copy() throws CloneNotSupportedException {
            return (Loader) clone();
        }
    }

    /** The bytes of one of the classes below, under another name. */
    static String renamed(String old, String name) throws IOException {
        return new String(Files.readAllBytes(Path.of(old + ".class")), StandardCharsets.ISO_8859_1)
                .replace("\0" + (char) old.length() + old, "\0" + (char) name.length() + name);
    }

    /** The class Caster, without its one cast if that is not wanted. */
    static byte[] caster(String name, boolean casts) throws IOException {
        String text = renamed("Caster", name);
        return (casts ? text : text.replaceFirst("(?s)\\*\u00c0..\u00b0", "*\0\0\0\u00b0"))
                .getBytes(StandardCharsets.ISO_8859_1);
    }

    static Object cast(Class<?> caster) throws ReflectiveOperationException {
        return caster.getDeclaredMethods().length + " method";
    }

    static MethodHandles.Lookup lookupIn(Class<?> type) throws ReflectiveOperationException {
        Field field = MethodHandles.Lookup.class.getDeclaredField("IMPL_LOOKUP");
        MethodHandles.lookup();
        return ((MethodHandles.Lookup) UNSAFE.getReference(UNSAFE.staticFieldBase(field), UNSAFE.staticFieldOffset(field)))
                .in(type);
    }

    static void classes() throws IOException {
        ProtectionDomain jdk = new ProtectionDomain(new CodeSource(new URL("jrt:/java.base"), (CodeSigner[]) null), null);
        attempt("a sound class in java.util", () -> cast(lookupIn(java.util.List.class)
                .defineClass(caster("java/util/Sound", true))));
        attempt("an unsound one", () -> cast(lookupIn(java.util.List.class).defineClass(caster("java/util/Bad", false))));
        attempt("one that says it is the JDK's", () -> cast(new Loader().define(caster("Caster", false), jdk)));
        attempt("one in the place of the JDK's",
                () -> cast(lookupIn(java.util.List.class).defineClass(caster("java/util/Timer", true))));
        attempt("a hidden class that passes for its namesake",
                () -> MethodHandles.lookup().defineHiddenClass(Files.readAllBytes(Path.of("Namesake.class")), true));
        attempt("a clone of a loader that dies", () -> {
            Loader loader = new Loader();
            loader.define(caster("Caster", true), null);
            loader = loader.copy();
            System.gc();
            return cast(loader.define(caster("Caster", true), null));
        });
        attempt("a loader that is its own parent", () -> {
            Loader loader = new Loader();
            return with(loader, ClassLoader.class, "parent", loader).define(caster("Caster", true), null);
        });
    }

    /* ---- Classes that pass for others by their names ---- */

    /** A public class java.lang.Object with no superclass, and no methods. */
    static final String ROOT = "\u00ca\u00fe\u00ba\u00be\0\0\0\64\0\3\1\0\20java/lang/Object\7\0\1\0\1\0\2" + "\0".repeat(10);

    static void names() {
        attempt("a hidden class with no superclass", () -> UNSAFE.allocateInstance(lookupIn(Object.class)
                .defineHiddenClass(ROOT.getBytes(StandardCharsets.ISO_8859_1), true).lookupClass()).toString());
        attempt("a hidden class that a loader answers with", () -> {
            Class<?> hidden = MethodHandles.lookup().defineHiddenClass(caster("Hidden", true), false).lookupClass();
            return Class.forName(hidden.getName().replace('/', '+'), false, new ClassLoader() {
                public Class<?> loadClass(String name) { return hidden; }
            });
        });
        attempt("an exception with the name of one that the JDK catches", () -> {
            byte[] bytes = renamed("Thrown", "jdk/internal/org/xml/sax/SAXException").getBytes(StandardCharsets.ISO_8859_1);
            Error thrown = (Error) UNSAFE.allocateInstance(new Loader().define(bytes, null));
            new Properties().loadFromXML(new InputStream() {
                public int read() { throw thrown; }
            });
            return "loaded";
        });
    }

    /* ---- Method handles ---- */

    static long first(long[] numbers) { return numbers[0]; }
    static Object same(Object object) { return object; }
    static Object boxed(int number) { return number; }

    static MethodHandle retyped(String name, Class<?> result, Class<?> parameter) throws ReflectiveOperationException {
        for (Method method : Forgeries.class.getDeclaredMethods()) {
            if (method.getName().equals(name))
                return with(MethodHandles.lookup().unreflect(method), MethodHandle.class, "type",
                        MethodType.methodType(result, parameter));
        }
        throw new NoSuchMethodException(name);
    }

    static long read(MethodHandle handle, Object array) throws Throwable { return (long) handle.invokeExact(array); }
    static long[] convert(MethodHandle handle, Object array) throws Throwable { return (long[]) handle.invokeExact(array); }

    /** Each is tried cold, and then in the fast tier. */
    static void handles() throws Throwable {
        MethodHandle first = retyped("first", long.class, Object.class), same = retyped("same", long[].class, Object.class);
        for (int round = 0; round < 2; round++) {
            attempt("an argument of another class", () -> read(first, "text"));
            attempt("a result of another class", () -> convert(same, "text").length);
            attempt("a number for a reference", () -> (Object) retyped("same", Object.class, int.class).invokeExact(8));
            attempt("a reference for a number", () -> (Object) retyped("boxed", Object.class, String.class).invokeExact(""));
            long sum = 0;
            for (int i = 0; i < 5000; i++) sum += read(first, convert(same, new long[] {i}));
            System.out.println("those that fit: " + sum);
        }
    }

    /* ---- Numbers that HotSpot takes for addresses ---- */

    static void addresses() {
        attempt("a thread", () -> {
            with(new Thread(), Thread.class, "eetop", 1L << 22).interrupt();
            return "ignored";
        });
        attempt("a zlib stream", () -> {
            Object stream = field(new Inflater(), Inflater.class, "zsRef");
            with(stream, stream.getClass(), "address", 1L << 22);
            return with(new Inflater(), Inflater.class, "zsRef", stream).getAdler();
        });
        attempt("a backtrace", () -> {
            Error error = new Error();
            java.util.Arrays.fill((int[]) ((Object[]) field(error, Throwable.class, "backtrace"))[0], -1);
            return error.getStackTrace().length;
        });
        attempt("the process's memory", () -> {
            try (InputStream memory = new FileInputStream("/proc/self/mem")) {
                return "opened";
            }
        });
    }

    public static void main(String[] args) throws Throwable {
        classes();
        names();
        handles();
        addresses();
    }
}

class Caster {
    static long[] cast(Object object) { return (long[]) object; }
}

class Thrown extends Error {}

class Namesake {
    Namesake self() { return this; }
}
