public class Escape {
    static Point last;

    static int measure(int i) {
        Point p = new Point(2 * i + 1, 2);
        return p.x > 0 ? p.y : p.x;
    }

    static void remember(int i) {
        last = new Point(i, 0);
    }

    public static void main(String[] args) {
        int sum = measure(0);
        remember(0);
        for (int i = 1; i < 1_000_000; i++) {
            sum += measure(i);
        }
        remember(sum);
    }
}

class Point {
    int x, y;

    Point(int x, int y) {
        this.x = x;
        this.y = y;
    }
}
