public class Recursion {
    static int factorial(int n) {
        if (n <= 1)
            return 1;
        return n * factorial(n - 1);
    }

    static void hanoi(int discs, char from, char to, char spare) {
        if (discs == 0)
            return;
        hanoi(discs - 1, from, spare, to);
        hanoi(discs - 1, spare, to, from);
    }

    static int down(int depth) {
        return down(depth + 1) + 1;
    }

    public static void main(String[] args) {
        int result = factorial(6);
        hanoi(5, 'A', 'C', 'B');
        down(0);
    }
}
