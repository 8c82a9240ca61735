package numbers;

import java.util.Arrays;

/** Math: the exact functions in full, and the others to the digits that are specified. */
public class MathFunctions {
    public static void main(String[] args) {
        for (double x : new double[] {-2.5, -0.5, -0.0, 0.49999999999999994, 1.5, 1e19, Double.NaN}) {
            System.out.println(Arrays.toString(new double[] {
                Math.floor(x), Math.ceil(x), Math.rint(x), Math.round(x), Math.round((float) x), Math.abs(x),
                Math.signum(x), Math.min(x, 0), Math.max(x, 0), Math.sqrt(x), Math.ulp(x), Math.fma(x, 0.1, 1)
            }));
        }
        System.out.printf("%.12f %.12f %.12f%n", Math.sin(1), Math.exp(2), Math.log(3));
        System.out.println(Math.pow(2, 10) + " " + Math.pow(-1, Double.POSITIVE_INFINITY) + " "
                + Math.pow(1, Double.NaN));
        System.out.println(Math.floorDiv(-7, 2) + " " + Math.floorMod(-7, 2) + " "
                + Math.abs(Integer.MIN_VALUE));
        System.out.println(Math.multiplyHigh(Long.MIN_VALUE, 3) + " " + Math.log10(1000));
        try {
            Math.addExact(Integer.MAX_VALUE, 1);
        } catch (ArithmeticException e) {
            System.out.println(e);
        }
        try {
            Math.multiplyExact(1L << 32, 1L << 31);
        } catch (ArithmeticException e) {
            System.out.println(e);
        }
    }
}
