import java.util.Arrays;
import java.util.Random;

/** Loops over arrays: a sieve, insertion sort and an edit distance. */
public class IntArrays {
    static final int ROUNDS = 44;

    static int sieve(int limit) {
        boolean[] composite = new boolean[limit];
        int primes = 0;
        for (int n = 2; n < limit; n++) {
            if (!composite[n]) {
                primes++;
                for (int multiple = 2 * n; multiple < limit; multiple += n) {
                    composite[multiple] = true;
                }
            }
        }
        return primes;
    }

    static void insertionSort(int[] a) {
        for (int i = 1; i < a.length; i++) {
            int value = a[i];
            int j = i;
            for (; j > 0 && a[j - 1] > value; j--) {
                a[j] = a[j - 1];
            }
            a[j] = value;
        }
    }

    static int distance(int[] a, int[] b) {
        int[][] cost = new int[a.length + 1][b.length + 1];
        for (int i = 0; i <= a.length; i++) {
            for (int j = 0; j <= b.length; j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
                cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
            }
        }
        return cost[a.length][b.length];
    }

    public static void main(String[] args) {
        Random random = new Random(1);
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            int[] numbers = new int[1500];
            for (int i = 0; i < numbers.length; i++) {
                numbers[i] = random.nextInt(50);
            }
            checksum += sieve(300_000)
                    + distance(Arrays.copyOf(numbers, 300), Arrays.copyOfRange(numbers, 9, 400));
            insertionSort(numbers);
            checksum += numbers[700];
        }
        System.out.println(checksum);
    }
}
