package basics;

import java.util.Arrays;

/** Narrowing saturates from floating point, and wraps between integers. */
public class Conversions {
    public static void main(String[] args) {
        for (double d : new double[] {3.99, -3.99, 300.5, 3e9, -3e9, 1e19, -1e300, Double.NaN}) {
            float f = (float) d;
            System.out.println(
                    Arrays.toString(new long[] {(int) d, (long) d, (int) f, (long) f, (byte) d, (char) d}));
        }
        for (long n : new long[] {128, -129, 65535, 16777217, (1L << 53) + 1, Long.MAX_VALUE}) {
            int i = (int) n;
            System.out.println(Arrays.toString(new int[] {i, (byte) i, (short) i, (char) i}));
            System.out.println(Arrays.toString(new double[] {(float) n, (double) n, (float) i, (double) i}));
        }
    }
}
