import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import jdk.internal.misc.Unsafe;

/**
 * "generate" writes random classes to Generated.java, and the names of java.base's classes to library.txt. "generated"
 * and "library" print the field offsets of those classes, and the sizes of instances.
 */
public class Layouts {
    static final int CLASS_COUNT = 400;
    static final String[] TYPES = {"byte", "boolean", "short", "char", "int", "float", "long", "double", "Object", "int[]"};
    static final String[] SUPERCLASSES = {"Thread", "ClassLoader", "InternalError", "java.util.HashMap", "java.util.Random"};
    static final String[] GROUPS = {"", "(\"\")", "(\"a\")", "(\"a\")", "(\"b\")"};
    static final String CONTENDED = " @jdk.internal.vm.annotation.Contended";
    static final Unsafe UNSAFE = Unsafe.getUnsafe();
    static Object instance;

    static String generateSource() {
        Random random = new Random(1);
        StringBuilder source = new StringBuilder();
        for (int i = 0; i < CLASS_COUNT; i++) {
            boolean hasContended = i >= CLASS_COUNT / 2 && random.nextInt(3) == 0;
            source.append(hasContended && random.nextInt(3) == 0 ? CONTENDED : "").append(" class C" + i);
            if (i > 0 && random.nextInt(3) > 0) {
                source.append(" extends C" + random.nextInt(i));
            } else if (random.nextInt(4) == 0) {
                source.append(" extends " + SUPERCLASSES[random.nextInt(SUPERCLASSES.length)]);
            }
            source.append(" {");
            for (int field = random.nextInt(9); field > 0; field--) {
                source.append(hasContended && random.nextInt(3) == 0 ? CONTENDED + GROUPS[random.nextInt(GROUPS.length)] : "");
                source.append((random.nextInt(5) == 0 ? " static " : " ") + TYPES[random.nextInt(TYPES.length)]);
                source.append(" f" + field + ";");
            }
            source.append(" }\n");
        }
        return source.toString();
    }

    /** Leaves out the Flight Recorder's events, whose class files HotSpot rewrites. */
    static List<String> listLibraryClasses() throws Exception {
        Path module = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base");
        try (var paths = Files.walk(module)) {
            return paths.map(path -> module.relativize(path).toString())
                .filter(name -> name.endsWith(".class") && !name.equals("module-info.class"))
                .filter(name -> !name.matches("jdk/internal/event/.*Event.class"))
                .map(name -> name.substring(0, name.length() - ".class".length()).replace('/', '.')).sorted().toList();
        }
    }

    /** Without TLABs, the heap grows by exactly the size of an instance, unless there is a collection. */
    static long measureInstance(Class<?> type) throws InstantiationException {
        Runtime runtime = Runtime.getRuntime();
        instance = UNSAFE.allocateInstance(type);
        long before = runtime.freeMemory();
        instance = UNSAFE.allocateInstance(type);
        return before - runtime.freeMemory();
    }

    /** getDeclaredFields0 includes the fields that reflection filters out. */
    static void printLayout(Method getFields, Class<?> type, boolean withSize) throws Exception {
        StringBuilder line = new StringBuilder(type.getName());
        if (withSize) {
            line.append(' ').append(measureInstance(type));
        }
        for (Field field : (Field[]) getFields.invoke(type, false)) {
            boolean isStatic = Modifier.isStatic(field.getModifiers());
            line.append(' ').append(field.getName()).append('@');
            line.append(isStatic ? UNSAFE.staticFieldOffset(field) : UNSAFE.objectFieldOffset(field));
        }
        System.out.println(line);
    }

    /** Measuring initialises a class, so of java.base only those with injected or contended fields, and a few more. */
    static final List<String> MEASURED = List.of("java.lang.Object", "java.lang.String", "java.lang.Long",
        "java.lang.Thread", "java.lang.Module", "java.lang.InternalError", "java.lang.StackFrameInfo", "java.lang.Throwable",
        "java.lang.invoke.MemberName", "java.lang.invoke.ResolvedMethodName", "java.lang.invoke.MutableCallSite",
        "java.lang.invoke.MethodHandleNatives$CallSiteContext", "java.lang.ref.SoftReference", "java.net.URLClassLoader",
        "java.util.ArrayList", "java.util.HashMap", "java.util.HashMap$TreeNode", "java.util.concurrent.ForkJoinPool",
        "java.util.concurrent.ForkJoinPool$WorkQueue", "java.util.concurrent.ConcurrentHashMap$CounterCell",
        "java.util.concurrent.SubmissionPublisher$BufferedSubscription", "java.util.concurrent.atomic.Striped64$Cell");

    public static void main(String[] args) throws Exception {
        Method getFields = Class.class.getDeclaredMethod("getDeclaredFields0", boolean.class);
        getFields.setAccessible(true);
        switch (args[0]) {
            case "generate" -> {
                Files.writeString(Path.of("Generated.java"), generateSource());
                Files.write(Path.of("library.txt"), listLibraryClasses());
            }
            case "generated" -> {
                for (int i = 0; i < CLASS_COUNT; i++) {
                    printLayout(getFields, Class.forName("C" + i), true);
                }
            }
            default -> {
                for (String name : Files.readAllLines(Path.of("library.txt"))) {
                    printLayout(getFields, Class.forName(name, false, null), MEASURED.contains(name));
                }
            }
        }
    }
}
