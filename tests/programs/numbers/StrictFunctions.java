package numbers;

import java.util.Arrays;

/** StrictMath gives the same bits everywhere. */
public class StrictFunctions {
    public static void main(String[] args) {
        for (double x : new double[] {-0.0, 1e-9, 0.3, -0.75, 1, 2.5, 10, 123.456, 1e22, Double.NaN}) {
            System.out.println(Arrays.toString(new double[] {
                StrictMath.sin(x), StrictMath.cos(x), StrictMath.tan(x), StrictMath.asin(x),
                StrictMath.acos(x), StrictMath.atan(x), StrictMath.atan2(x, -3), StrictMath.exp(x),
                StrictMath.expm1(x), StrictMath.log(x), StrictMath.log10(x), StrictMath.log1p(x),
                StrictMath.sinh(x), StrictMath.cosh(x), StrictMath.tanh(x), StrictMath.sqrt(x),
                StrictMath.cbrt(x), StrictMath.pow(x, 1.7), StrictMath.hypot(x, 2),
                StrictMath.IEEEremainder(x, 0.7)
            }));
        }
    }
}
