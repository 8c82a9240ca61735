import java.nio.ByteBuffer;

public class Direct {
    static final int MB = 1024 * 1024;

    public static void main(String[] args) {
        try {
            ByteBuffer a = ByteBuffer.allocateDirect(3 * MB);
            a = null;
            ByteBuffer b = ByteBuffer.allocateDirect(3 * MB);
            System.out.println("b fits");
            ByteBuffer c = ByteBuffer.allocateDirect(3 * MB);
            System.out.println(b == c);
        } catch (OutOfMemoryError e) {
            System.out.println("out of direct memory");
        }
    }
}
