package basics;

/** Overflow, division and shifts of longs at their edges. */
public class LongArithmetic {
    public static void main(String[] args) {
        long[] values = {0, -1, 7, 65, 1L << 32, Long.MAX_VALUE, Long.MIN_VALUE};
        for (long a : values) {
            System.out.println(-a);
            for (long b : values) {
                long[] results = {a + b, a - b, a * b, a << b, a >> b, a >>> b, a & b, a | b, a ^ b};
                for (long result : results) {
                    System.out.print(result);
                    System.out.print(' ');
                }
                System.out.println(a < b);
                System.out.println(b == 0 ? 0 : a / b);
                System.out.println(b == 0 ? 0 : a % b);
            }
        }
    }
}
