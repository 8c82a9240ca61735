package reflection;

import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;

/** Reading and writing fields by reflection, and its limits. */
public class FieldAccess {
    static class Safe {
        static final Object LOCK = "lock";
        static char grade = 'B';
        private final Integer code = 1234;
        short small = -3;
    }

    public static void main(String[] args) throws Exception {
        Safe safe = new Safe();
        Field code = Safe.class.getDeclaredField("code");
        try {
            code.set(safe, 1);
        } catch (IllegalAccessException e) {
            System.out.println(e);
        }
        code.setAccessible(true);
        code.set(safe, 42);
        Safe.class.getDeclaredField("grade").setChar(null, 'A');
        Field small = Safe.class.getDeclaredField("small");
        System.out.println(safe.code + " " + Safe.grade + " " + small.getDouble(safe));
        try {
            small.setInt(safe, 1);
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
        try {
            Safe.class.getDeclaredField("LOCK").set(null, "other");
        } catch (IllegalAccessException e) {
            System.out.println(e);
        }
        try {
            String.class.getDeclaredField("value").get("text");
        } catch (IllegalAccessException e) {
            System.out.println(e);
        }
        try {
            String.class.getDeclaredField("value").setAccessible(true);
        } catch (InaccessibleObjectException e) {
            System.out.println(e.getClass().getName());
        }
    }
}
