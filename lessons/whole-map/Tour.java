import java.nio.ByteBuffer;

public class Tour {
    static int square(int x) { return x * x; }

    public static void main(String[] args) {
        int side = 3;
        Box box = new Box();
        box.area = side * side;
        Box.last = box;
        long now = System.nanoTime();
        ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 20);
        for (int i = 0; i < 1000; i++) square(i);
        System.gc();
        System.out.println(box.area);
    }
}
