package basics;

/** Factorial, Fibonacci, Ackermann and the towers of Hanoi. */
public class Recursion {
    static long factorial(int n) {
        return n <= 1 ? 1 : n * factorial(n - 1);
    }

    static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    static int ackermann(int m, int n) {
        return m == 0 ? n + 1 : ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1));
    }

    static void hanoi(int discs, char from, char to, char spare) {
        if (discs > 0) {
            hanoi(discs - 1, from, spare, to);
            System.out.println(new char[] {from, '>', to});
            hanoi(discs - 1, spare, to, from);
        }
    }

    public static void main(String[] args) {
        System.out.println(factorial(21));
        System.out.println(fibonacci(20));
        System.out.println(ackermann(2, 30));
        hanoi(3, 'A', 'C', 'B');
    }
}
