import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs the assembled cases in a folder, and prints those that do not end as they say. */
public class Cases extends ClassLoader {
    final Path folder;

    Cases(Path folder, ClassLoader parent) {
        super(parent);
        this.folder = folder;
    }

    /** Its own classes come before its parent's. */
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        Path file = folder.resolve(name.replace('.', '/').concat(".class"));
        if (loaded != null || !Files.exists(file)) {
            return loaded != null ? loaded : getParent().loadClass(name);
        }
        try {
            byte[] bytes = Files.readAllBytes(file);
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    static Object run(Class<?> type) throws Throwable {
        try {
            return type.getMethod("run").invoke(null);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    /** For cases: defines the hidden class H, and runs it. */
    public static Object runHidden(MethodHandles.Lookup lookup) throws Throwable {
        Path file = ((Cases) lookup.lookupClass().getClassLoader()).folder.resolveSibling("hidden/H.class");
        return run(lookup.defineHiddenClass(Files.readAllBytes(file), true).lookupClass());
    }

    /** For cases: a bootstrap method. */
    public static Object first(MethodHandles.Lookup lookup, String name, Object type, Object... arguments) {
        return arguments.length > 0 ? arguments[0] : null;
    }

    /** What the case returns or throws. */
    static Object outcome(Path folder) {
        ClassLoader parent = new Cases(folder.resolve("parent"), Cases.class.getClassLoader());
        try {
            return run(new Cases(folder.resolve("child"), parent).loadClass("T"));
        } catch (Throwable thrown) {
            return thrown;
        }
    }

    /** Arguments: the folder, and which VM this is: java or jvmscope. */
    public static void main(String[] args) throws IOException {
        List<String> index = Files.readAllLines(Path.of(args[0], "index"));
        int right = 0;
        for (int i = 0; i < index.size(); i++) {
            String[] row = index.get(i).split("\t"), sides = row[1].split(" but ");
            String wanted = sides[args[1].equals("java") ? 0 : sides.length - 1];
            Object outcome = outcome(Path.of(args[0], String.valueOf(i)));
            String name = outcome instanceof Throwable ? outcome.getClass().getSimpleName() : String.valueOf(outcome);
            if (List.of(wanted.split(" or ")).contains(name)) {
                right++;
            } else {
                System.out.printf("%s: wanted %s, got %s%n", row[0], wanted, outcome);
            }
        }
        System.out.printf("%d of %d cases are right%n", right, index.size());
        System.exit(right == index.size() && right > 0 ? 0 : 1);
    }
}
