import java.util.ArrayList;
import java.util.List;
import java.util.function.IntBinaryOperator;

/** Every kind of primitive, call and exception, for comparing steps with HotSpot's. */
public class Mixture {
    static final int[] PRIMES = {2, 3, 5, 7};

    interface Shape {
        double area();

        default boolean isLarge() {
            return area() > 10;
        }
    }

    static class Circle implements Shape, Comparable<Circle> {
        static float unit = 1.5f;
        final double radius;

        Circle(double radius) {
            this.radius = radius * unit;
        }

        @Override
        public double area() {
            double square = radius * radius;
            return Math.PI * square;
        }

        @Override
        public int compareTo(Circle other) {
            int order = Double.compare(radius, other.radius);
            return order;
        }
    }

    static long factorial(int n) {
        return n <= 1 ? 1 : n * factorial(n - 1);
    }

    static void numbers() {
        byte small = 120;
        short medium = -32000;
        char letter = 'a';
        long big = 1;
        float third = 1f / 3;
        double tiny = 1e-3;
        for (int i = 0; i < 12; i++) {
            small += 3;
            medium -= 500;
            letter++;
            big = big * 1_000_003 ^ big >>> 7;
            third *= -17.5f;
            tiny /= i - 9;
            boolean odd = (big & 1) != 0;
            switch (i % 4) {
                case 0 -> medium >>= 1;
                case 1 -> big = odd ? -big : (long) third;
                default -> medium += 1000;
            }
        }
    }

    static int fail(int depth) {
        try {
            return depth == 0 ? PRIMES[PRIMES.length] : fail(depth - 1);
        } finally {
            depth += 100;
        }
    }

    public static void main(String[] args) {
        long product = factorial(15);
        numbers();
        List<Circle> circles = new ArrayList<>();
        for (int prime : PRIMES) {
            circles.add(new Circle(prime % 4));
        }
        circles.sort(null);
        boolean large = circles.get(3).isLarge();
        try {
            fail(2);
        } catch (ArrayIndexOutOfBoundsException e) {
            product++;
        }
        int offset = 4;
        IntBinaryOperator add = (a, b) -> a + b + offset;
        int sum;
        synchronized (circles) {
            sum = add.applyAsInt(1, 2);
        }
        System.out.println(large ? product + sum : 0);
    }
}
