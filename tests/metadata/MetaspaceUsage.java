import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Prints lines of a name and the bytes of Metaspace that some loading has used or committed. */
public class MetaspaceUsage {
    public static class Small {
        int count;
        int getCount() { return count; }
    }

    /** Defines its own copy of each class in `classes`, and delegates the others. */
    static class CopyingLoader extends ClassLoader {
        final Map<String, byte[]> classes;

        CopyingLoader(Map<String, byte[]> classes) {
            this.classes = classes;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] bytes = classes.get(name);
            Class<?> type = bytes == null ? super.loadClass(name, resolve) : findLoadedClass(name);
            return type != null ? type : defineClass(name, bytes, 0, bytes.length);
        }
    }

    static final List<ClassLoader> loaders = new ArrayList<>();
    static MemoryPoolMXBean pool;

    /** Listing the constructors links a class. */
    static void linkCopies(Map<String, byte[]> classes, int loaderCount) throws Exception {
        for (int i = 0; i < loaderCount; i++) {
            ClassLoader loader = new CopyingLoader(classes);
            loaders.add(loader);
            for (String name : classes.keySet()) {
                loader.loadClass(name).getDeclaredConstructors();
            }
        }
    }

    /** The first copy loads the JDK's classes that these need. */
    static void measure(String title, Map<String, byte[]> classes, int loaderCount) throws Exception {
        linkCopies(classes, 1);
        MemoryUsage before = pool.getUsage();
        linkCopies(classes, loaderCount);
        MemoryUsage after = pool.getUsage();
        System.out.println(title + ":used " + (after.getUsed() - before.getUsed()));
        System.out.println(title + ":committed " + (after.getCommitted() - before.getCommitted()));
    }

    static Map<String, byte[]> readPackage(String module, String directory) throws Exception {
        Path root = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules", module);
        Map<String, byte[]> classes = new HashMap<>();
        try (var paths = Files.walk(root.resolve(directory))) {
            for (Path path : paths.filter(file -> file.toString().endsWith(".class")).toList()) {
                classes.put(root.relativize(path).toString().replace(".class", "").replace('/', '.'), Files.readAllBytes(path));
            }
        }
        return classes;
    }

    public static void main(String[] args) throws Exception {
        for (MemoryPoolMXBean candidate : ManagementFactory.getMemoryPoolMXBeans()) {
            pool = candidate.getName().equals("Metaspace") ? candidate : pool;
        }
        byte[] small = MetaspaceUsage.class.getResourceAsStream("MetaspaceUsage$Small.class").readAllBytes();
        measure("small", Map.of("MetaspaceUsage$Small", small), 1000);
        measure("joptsimple", readPackage("jdk.internal.opt", "jdk/internal/joptsimple"), 10);
        measure("trees", readPackage("jdk.compiler", "com/sun/source/tree"), 15);
        measure("bcel", readPackage("java.xml", "com/sun/org/apache/bcel/internal"), 3);
        measure("zipfs", readPackage("jdk.zipfs", "jdk/nio/zipfs"), 6);
    }
}
