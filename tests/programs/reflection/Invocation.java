package reflection;

import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Objects;

/** Calling methods and constructors by reflection, rightly and wrongly. */
public class Invocation {
    private final String name;

    private Invocation(String name) {
        this.name = Objects.requireNonNull(name, "name");
    }

    private double scale(long n, float factor) {
        return n * factor + name.length();
    }

    public static void main(String[] args) throws Exception {
        Constructor<Invocation> constructor = Invocation.class.getDeclaredConstructor(String.class);
        Invocation object = constructor.newInstance("four");
        Method scale = Invocation.class.getDeclaredMethod("scale", long.class, float.class);
        double total = 0;
        for (int i = 0; i < 30; i++) {
            total += (Double) scale.invoke(object, i, 'a');
        } // JDK 17 generates an accessor after 15 calls
        System.out.println(total);
        Method ofInterface = java.util.List.class.getMethod("of", Object.class);
        for (int i = 0; i < 20; i++) {
            System.out.print(ofInterface.invoke(null, i));
        }
        System.out.println(CharSequence.class.getMethod("length").invoke("virtual"));
        try {
            scale.invoke(object, 1.0, 1);
        } catch (IllegalArgumentException e) {
            System.out.println(e.getClass().getName());
        }
        try {
            constructor.newInstance();
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
        try {
            String.class.getMethod("length").invoke(object);
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
        try {
            String.class.getMethod("charAt", int.class).invoke("text", "0");
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
        try {
            Invocation.class.getMethod("scale");
        } catch (NoSuchMethodException e) {
            System.out.println(e);
        }
        try {
            InputStream.class.getConstructor().newInstance();
        } catch (InstantiationException e) {
            System.out.println(e);
        }
        try {
            constructor.newInstance((Object) null);
        } catch (InvocationTargetException e) {
            System.out.println(e.getCause());
        }
    }
}
