/** Floating point in arrays and locals: matrix products and the Mandelbrot set. */
public class Matrices {
    static final int ROUNDS = 40;
    static final int SIZE = 90;

    static int escapeTime(double cx, double cy) {
        double x = 0;
        double y = 0;
        int steps = 0;
        for (; steps < 200 && x * x + y * y < 4; steps++) {
            double next = x * x - y * y + cx;
            y = 2 * x * y + cy;
            x = next;
        }
        return steps;
    }

    static double[][] square(double[][] a) {
        double[][] product = new double[SIZE][SIZE];
        for (int i = 0; i < SIZE; i++) {
            for (int j = 0; j < SIZE; j++) {
                for (int k = 0; k < SIZE; k++) {
                    product[i][j] += a[i][k] * a[k][j];
                }
            }
        }
        return product;
    }

    public static void main(String[] args) {
        double checksum = 0;
        double[][] picture = new double[SIZE][SIZE];
        for (int round = 0; round < ROUNDS; round++) {
            for (int i = 0; i < SIZE; i++) {
                for (int j = 0; j < SIZE; j++) {
                    picture[i][j] = escapeTime(2.5 * j / SIZE - 2, 2.0 * i / (SIZE + round) - 1);
                }
            }
            checksum += square(picture)[SIZE / 2][SIZE / 3];
        }
        System.out.println((long) checksum);
    }
}
