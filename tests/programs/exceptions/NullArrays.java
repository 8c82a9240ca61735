package exceptions;

/** Helpful NullPointerException messages: arrays of each type. */
public class NullArrays {
    static boolean[] flags;
    static char[] letters;
    static short[] shorts;
    static int[] ints;
    static long[] longs;
    static float[] floats;
    static double[] doubles;
    static Object[] objects;

    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (NullPointerException e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) {
        attempt(() -> System.out.println(ints.length));
        attempt(() -> System.out.println(flags[0]));
        attempt(() -> System.out.println(letters[0]));
        attempt(() -> System.out.println(longs[0]));
        attempt(() -> System.out.println(objects[0]));
        attempt(() -> shorts[0] = 1);
        attempt(() -> ints[0]++);
        attempt(() -> floats[0] = 1);
        attempt(() -> doubles[0] = 1);
        attempt(() -> objects[0] = "");
        attempt(() -> ints.clone());
    }
}
