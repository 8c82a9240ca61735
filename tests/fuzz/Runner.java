import java.io.FileInputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;

/** Defines the class in the file "input", and calls all that it declares. verified_fuzz.c runs this. */
public class Runner extends ClassLoader {
    /** The fuzzed code sees the language's own classes and the seeds, and not the library's file classes. */
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.startsWith("java.lang.") || name.startsWith("jdk.internal.reflect.") || name.equals("java.io.PrintStream"))
            return super.loadClass(name, resolve);
        Class<?> type = findLoadedClass(name);
        return type != null ? type : define("seeds/".concat(name.replace('.', '/')).concat(".class"));
    }

    Class<?> define(String path) throws ClassNotFoundException {
        try (FileInputStream in = new FileInputStream(path)) {
            byte[] bytes = in.readAllBytes();
            return defineClass(null, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(path);
        }
    }

    static Object call(Executable code, Object receiver) {
        Class<?>[] types = code.getParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            arguments[i] = types[i].isArray() ? Array.newInstance(types[i].getComponentType(), 2)
                                              : Array.get(Array.newInstance(types[i], 1), 0);
        }
        try {
            code.setAccessible(true);
            return code instanceof Method method ? method.invoke(receiver, arguments)
                                                 : ((Constructor<?>) code).newInstance(arguments);
        } catch (Throwable thrown) {
            return receiver;
        }
    }

    static void exercise(String path) throws ClassNotFoundException {
        Class<?> type = new Runner().define(path);
        Object receiver = null;
        for (Constructor<?> constructor : type.getDeclaredConstructors()) receiver = call(constructor, receiver);
        for (Method method : type.getDeclaredMethods()) call(method, receiver);
    }

    static void ready() {}

    public static void main(String[] args) throws ClassNotFoundException {
        exercise("seeds/basics/Concatenation.class");
        System.gc();
        ready();
        try {
            exercise("input");
        } catch (LinkageError refused) {
            Runtime.getRuntime().halt(1);
        }
        Runtime.getRuntime().halt(0);
    }
}
