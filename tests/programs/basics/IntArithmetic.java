package basics;

/** Overflow, division and shifts of ints at their edges. */
public class IntArithmetic {
    public static void main(String[] args) {
        int[] values = {0, 1, -1, 7, -7, 33, Integer.MAX_VALUE, Integer.MIN_VALUE};
        for (int a : values) {
            System.out.println(-a);
            for (int b : values) {
                int[] results = {a + b, a - b, a * b, a << b, a >> b, a >>> b, a & b, a | b, a ^ b};
                for (int result : results) {
                    System.out.print(result);
                    System.out.print(' ');
                }
                System.out.println(b == 0 ? 0 : a / b);
                System.out.println(b == 0 ? 0 : a % b);
            }
        }
    }
}
