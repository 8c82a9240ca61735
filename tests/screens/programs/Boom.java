public class Boom {
    static int divide(int a, int b) {
        return a / b;
    }
    static int middle(int n) {
        try {
            return divide(10, n);
        } finally {
            System.out.println("finally");
        }
    }
    public static void main(String[] args) {
        try {
            middle(0);
        } catch (ArithmeticException e) {
            System.out.println("caught");
        }
        int[] a = new int[2];
        a[1] = divide(1, 0);
    }
}
