package invoke;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.WrongMethodTypeException;

/** What goes wrong with method handles. */
public class HandleErrors {
    static class Secretive {
        static void fail() {
            throw new IllegalStateException("thrown through a handle");
        }
    }

    public static void main(String[] args) throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodType nothing = MethodType.methodType(void.class);
        MethodHandle length = lookup.findVirtual(String.class, "length", MethodType.methodType(int.class));
        try {
            long wrong = (long) length.invokeExact("abc");
        } catch (WrongMethodTypeException e) {
            System.out.println(e);
        }
        try {
            length.invoke((Object) 1);
        } catch (ClassCastException e) {
            System.out.println(e);
        }
        try {
            length.invoke((String) null);
        } catch (NullPointerException e) {
            System.out.println(e);
        }
        try {
            lookup.findStatic(String.class, "absent", nothing);
        } catch (NoSuchMethodException e) {
            System.out.println(e);
        }
        try {
            lookup.findGetter(String.class, "absent", int.class);
        } catch (NoSuchFieldException e) {
            System.out.println(e);
        }
        try {
            lookup.findGetter(String.class, "hash", int.class);
        } catch (IllegalAccessException e) {
            System.out.println(e.getClass().getName());
        }
        try {
            lookup.findVirtual(Secretive.class, "fail", nothing);
        } catch (IllegalAccessException e) {
            System.out.println(e.getClass().getName() + " " + e.getCause());
        }
        try {
            lookup.findStatic(Secretive.class, "fail", nothing).invokeExact();
        } catch (IllegalStateException e) {
            e.printStackTrace(System.out);
        }
    }
}
