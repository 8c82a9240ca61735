package exceptions;

/** Integer division by zero throws, and floating-point division does not. */
public class DivideByZero {
    public static void main(String[] args) {
        int zero = args.length;
        try {
            System.out.println(1 / zero);
        } catch (ArithmeticException e) {
            System.out.println(e);
        }
        try {
            System.out.println(1 % zero);
        } catch (ArithmeticException e) {
            System.out.println(e);
        }
        try {
            System.out.println(1L / zero);
        } catch (ArithmeticException e) {
            System.out.println(e);
        }
        try {
            System.out.println(1L % zero);
        } catch (ArithmeticException e) {
            System.out.println(e);
        }
        System.out.println(1.0 / zero);
    }
}
