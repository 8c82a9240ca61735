package reflection;

import java.lang.reflect.Array;
import java.util.concurrent.Callable;

/** What java.lang.reflect.Array widens, and how it words what it refuses. */
public class ArrayRefusals {
    static void show(Callable<Object> action) {
        try {
            System.out.println(action.call());
        } catch (Exception e) {
            System.out.println(e);
        }
    }

    static Object set(Object array, Object value) {
        Array.set(array, 0, value);
        return Array.get(array, 0);
    }

    public static void main(String[] args) {
        Object[] arrays = {new boolean[1], new byte[] {-1}, new char[] {'a'}, new short[] {-2}, new int[] {3},
            new long[] {Long.MAX_VALUE}, new float[] {0.1f}, new double[] {0.1}, new String[1], "text"};
        for (Object array : arrays) {
            show(() -> Array.getShort(array, 0));
            show(() -> Array.getFloat(array, 0));
            show(() -> Array.getDouble(array, 0));
            show(() -> Array.get(array, 1));
            for (Object value : new Object[] {true, (byte) 1, 'b', 2L, "s", null}) {
                show(() -> set(array, value));
            }
        }
        show(() -> Array.newInstance(void.class, 1));
        show(() -> Array.newInstance(void.class, -1));
        show(() -> Array.newInstance(void.class, 1, -2));
        show(() -> Array.newInstance(null, new int[0]));
        show(() -> Array.newInstance(int.class, 0, -2));
        show(() -> Array.newInstance(int.class, new int[0]));
        show(() -> Array.newInstance(int[].class, new int[255]));
    }
}
