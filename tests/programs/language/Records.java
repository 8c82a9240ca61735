package language;

/** The generated methods of records, and compact constructors. */
public class Records {
    record Point(int x, int y) {
        Point {
            if (x < 0) {
                throw new IllegalArgumentException("negative x: " + x);
            }
        }
    }

    record Sample<T>(T value, long time, double weight, char grade, boolean valid, float error) {}

    record Nothing() {}

    public static void main(String[] args) {
        Sample<Point> sample = new Sample<>(new Point(1, 2), 1L << 35, Double.NaN, 'A', true, -0f);
        System.out.println(sample);
        System.out.println(sample.hashCode());
        System.out.println(
                sample.equals(new Sample<>(new Point(1, 2), 1L << 35, Double.NaN, 'A', true, -0f)));
        System.out.println(new Nothing() + " " + new Nothing().hashCode() + " " + sample.equals(null));
        try {
            new Point(-1, 0);
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
    }
}
