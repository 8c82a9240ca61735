import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import sun.misc.Unsafe;

/** Programs that would crash or exhaust a careless VM. tests/shell/bad-input starts each with --entry. */
public class Hostile {
    static final int CLASS = 0x21, INTERFACE = 0x601;
    static final String OBJECT = "java/lang/Object";
    long[] numbers = {1};
    static Runnable task;

    static Unsafe unsafe() throws ReflectiveOperationException {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        return (Unsafe) field.get(null);
    }

    static void attempt(Object base, long offset, Object value) throws ReflectiveOperationException {
        try {
            unsafe().putObject(base, offset, value);
            System.out.println("stored");
        } catch (InternalError e) {
            System.out.println("refused");
        }
    }

    void wrongTypes() throws ReflectiveOperationException {
        long numbers = unsafe().objectFieldOffset(Hostile.class.getDeclaredField("numbers"));
        long task = unsafe().staticFieldOffset(Hostile.class.getDeclaredField("task"));
        attempt(this, numbers, Integer.MAX_VALUE);
        attempt(this, numbers, new byte[8]);
        attempt(this, numbers, new long[2]);
        attempt(Hostile.class, task, "text");
        attempt(Hostile.class, task, new Thread());
        attempt(new String[1], Unsafe.ARRAY_OBJECT_BASE_OFFSET, this);
        attempt(new String[1], Unsafe.ARRAY_OBJECT_BASE_OFFSET, "text");
    }

    static void blankString() throws ReflectiveOperationException {
        Class.forName((String) unsafe().allocateInstance(String.class));
    }

    /** An empty class or interface. The names are its own, its superclass's and its interfaces'. */
    static byte[] empty(int access, String... names) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeInt(0xcafebabe);
        out.writeInt(52);
        out.writeShort(2 * names.length + 1);
        for (int i = 0; i < names.length; i++) {
            out.writeByte(1);
            out.writeUTF(names[i]);
            out.writeByte(7);
            out.writeShort(2 * i + 1);
        }
        for (int value : new int[] {access, 2, 4, names.length - 2}) out.writeShort(value);
        for (int i = 2; i < names.length; i++) out.writeShort(2 * i + 2);
        out.write(new byte[6]);
        return bytes.toByteArray();
    }

    /** Its class C<n> extends C<n-1>. */
    static class Generator extends ClassLoader {
        Class<?> define(int access, String... names) throws IOException {
            byte[] bytes = empty(access, names);
            return defineClass(null, bytes, 0, bytes.length);
        }

        void lookFor(String name) {
            findLoadedClass(name);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try {
                int n = Integer.parseInt(name.substring(1));
                return define(CLASS, name, n == 0 ? OBJECT : "C" + (n - 1));
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    static void deepFromTheTop() throws ClassNotFoundException {
        Generator loader = new Generator();
        for (int n = 0; n < 100_000; n++) loader.loadClass("C" + n);
    }

    static void deepFromTheBottom() throws ClassNotFoundException {
        new Generator().loadClass("C100000");
    }

    /** 120 interfaces, with 2^60 paths through them. */
    static void diamonds() throws Exception {
        Generator loader = new Generator();
        String left = "java/io/Serializable", right = "java/lang/Cloneable";
        for (int n = 0; n < 60; n++) {
            loader.define(INTERFACE, "L" + n, OBJECT, left, right);
            loader.define(INTERFACE, "R" + n, OBJECT, left, right);
            left = "L" + n;
            right = "R" + n;
        }
        loader.define(CLASS, "Bottom", OBJECT, left, right);
        MethodHandles.publicLookup().findStaticGetter(Class.forName("Bottom", true, loader), "absent", int.class);
    }

    static void idleLoaders() {
        for (List<Generator> kept = new ArrayList<>();;) {
            kept.add(new Generator());
            kept.get(kept.size() - 1).lookFor("C0");
        }
    }

    static void arrayClasses() throws IOException {
        Generator loader = new Generator();
        List<Class<?>> elements = new ArrayList<>();
        for (int n = 0; n < 100; n++) elements.add(loader.define(CLASS, "C".repeat(60_000) + n, OBJECT));
        for (Class<?> element : elements) Array.newInstance(element, new int[255]);
    }

    static void longMessage() {
        try {
            Class.forName("/".repeat(1_000_000));
        } catch (ClassNotFoundException e) {
            System.out.println(e.getMessage().length());
        }
    }

    static void longDescriptor() throws Exception {
        Class<?> type = new Generator().define(CLASS, "C".repeat(60_000), OBJECT);
        MethodHandles.publicLookup()
                .findStatic(Object.class, "absent", MethodType.methodType(void.class, Collections.nCopies(255, type)));
    }

    static void longPackages() throws ReflectiveOperationException {
        Method define = Module.class.getDeclaredMethod(
                "defineModule0", Module.class, boolean.class, String.class, String.class, Object[].class);
        define.setAccessible(true);
        define.invoke(null, Object.class.getModule(), false, null, null,
                Collections.nCopies(100_000, "p".repeat(60_000)).toArray());
    }

    public static class Doomed implements Runnable {
        public void run() {}
    }

    /** Between two steps, the class of the first is unloaded, and others are loaded into its memory. */
    static void unloadWithinStep() throws Exception {
        URL[] here = {Path.of("").toUri().toURL()};
        Queue<Runnable> jobs = new ArrayDeque<>();
        jobs.add((Runnable) new URLClassLoader(here, null).loadClass("Hostile$Doomed").getConstructor().newInstance());
        jobs.add(System::gc);
        MethodHandle load = MethodHandles.lookup()
                .findVirtual(ClassLoader.class, "loadClass", MethodType.methodType(Class.class, String.class));
        for (int i = 0; i < 4; i++) {
            jobs.add(MethodHandleProxies.asInterfaceInstance(Runnable.class,
                    MethodHandles.insertArguments(load, 0, new URLClassLoader(here, null), "Hostile$Generator")));
        }
        Stream.generate(jobs::poll).limit(jobs.size()).forEach(Runnable::run);
    }

    /** Its sipush is overwritten with what is no bytecode. */
    static final class Unsound {
        int number() {
            return 0x7e7e;
        }
    }

    static void unverifiedCallee() {
        try {
            ((Unsound) null).number();
        } catch (NullPointerException e) {
            System.out.println("not linked");
        }
    }

    /** Asks for the monitors that it holds, and so for that of an object in its frame, while another thread collects. */
    static void lockInFrame() {
        Thread collector = new Thread(() -> {
            for (;; Thread.yield()) System.gc();
        });
        collector.setDaemon(true);
        for (int i = 0; i < 5000; i++) holdLock(false);
        collector.start();
        for (int i = 0; i < 300; i++) holdLock(true);
    }

    static void holdLock(boolean asks) {
        synchronized (new int[1]) {
            if (asks) ManagementFactory.getThreadMXBean().dumpAllThreads(true, false);
        }
    }

    static void blankConstructor() throws ReflectiveOperationException {
        ((Constructor<?>) unsafe().allocateInstance(Constructor.class)).newInstance();
    }

    /** Writes bomb.jar, whose one class unpacks to 300 MB of zeros. */
    static void writeBomb() throws IOException {
        try (ZipOutputStream jar = new ZipOutputStream(new FileOutputStream("bomb.jar"))) {
            jar.setLevel(1);
            jar.putNextEntry(new ZipEntry("META-INF/MANIFEST.MF"));
            jar.write("Main-Class: Bomb\n".getBytes());
            jar.putNextEntry(new ZipEntry("Bomb.class"));
            byte[] zeros = new byte[1 << 20];
            for (int i = 0; i < 300; i++) jar.write(zeros);
        }
    }

    static class Echo extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            return findLoadedClass(name) == null ? loadClass(name, resolve) : null;
        }
    }

    static void echo() throws ClassNotFoundException {
        new Echo().loadClass("Absent");
    }

    static void chatter() {
        for (;;) System.out.println("more");
    }

    static void spin() {
        System.out.println("started");
        for (;;) {}
    }
}
