package exceptions;

/** A larger stack allows deeper recursion. */
public class DeepRecursion {
    static long sum(int n) {
        return n == 0 ? 0 : n + sum(n - 1);
    }

    public static void main(String[] args) throws Exception {
        System.out.println(sum(5000));
        Thread deep = new Thread(null, () -> System.out.println(sum(100_000)), "deep", 64 << 20);
        deep.start();
        deep.join();
    }
}
