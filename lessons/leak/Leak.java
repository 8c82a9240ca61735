import java.util.ArrayList;

public class Leak {
    static final int MB = 1024 * 1024;
    static ArrayList<byte[]> sent = new ArrayList<>();

    static void compact() {
        byte[] a = new byte[2 * MB];
        byte[] b = new byte[2 * MB];
        System.gc();
        a = null;
        System.gc();
    }

    static void serve() {
        byte[] request = new byte[MB];
        byte[] reply = new byte[2 * MB];
        sent.add(reply);
    }

    public static void main(String[] args) {
        compact();
        try {
            while (true) serve();
        } catch (OutOfMemoryError e) {
            sent.clear();
            serve();
            System.out.println(e.getMessage());
        }
    }
}
