package basics;

import java.util.Arrays;

/** NaN, infinities, signed zeros and rounding. */
public class FloatingPoint {
    public static void main(String[] args) {
        double[] values = {0.0, -0.0, 0.1, -5.5, Double.MIN_VALUE, Double.POSITIVE_INFINITY, Double.NaN};
        for (double a : values) {
            for (double b : values) {
                float x = (float) a;
                float y = (float) b;
                System.out.println(Arrays.toString(new double[] {a + b, a - b, a * b, a / b, a % b, -a}));
                System.out.println(Arrays.toString(new float[] {x + y, x - y, x * y, x / y, x % y, -x}));
                System.out.println(
                        Arrays.toString(new boolean[] {a < b, a >= b, a == b, x <= y, x > y, x != y}));
            }
        }
    }
}
