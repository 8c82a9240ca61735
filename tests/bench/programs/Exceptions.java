/** Throwing through several frames, by the program and by the VM. */
public class Exceptions {
    static final int ROUNDS = 490000;
    static long cleanups;

    static int descend(int depth, int n) {
        try {
            if (depth > 0) {
                return descend(depth - 1, n) + 1;
            }
            if (n % 3 == 0) {
                throw new IllegalArgumentException("a multiple of three");
            }
            return 100 / (n % 2);
        } finally {
            cleanups++;
        }
    }

    public static void main(String[] args) {
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            try {
                checksum += descend(round % 8, round);
            } catch (IllegalArgumentException | ArithmeticException e) {
                checksum += e.getMessage().length();
            }
        }
        System.out.println(checksum + cleanups);
    }
}
