package basics;

/** Every kind of loop, with labels. */
public class Loops {
    public static void main(String[] args) {
        outer:
        for (int n = 2; ; n++) {
            for (int divisor = 2; divisor * divisor <= n; divisor++) {
                if (n % divisor == 0) {
                    continue outer;
                }
                if (n > 30) {
                    break outer;
                }
            }
            System.out.println(n);
        }
        int steps = 0;
        long n = 27;
        while (n != 1) {
            n = n % 2 == 0 ? n / 2 : 3 * n + 1;
            steps++;
        }
        do {
            System.out.println(steps % 10);
            steps /= 10;
        } while (steps > 0);
    }
}
