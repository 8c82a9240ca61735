import java.lang.ref.WeakReference;

public class Ages {
    static class Node {
        Node next;
    }

    static byte[] cache = new byte[100 << 10];
    static Node recent;

    public static void main(String[] args) {
        WeakReference<Node> weak = new WeakReference<>(new Node());
        byte[] big = new byte[2 << 20];
        for (int i = 0; i < 10; i++) {
            Node fresh = new Node();
            fresh.next = recent;
            recent = fresh;
            byte[] waste = new byte[2 << 20];
        }
        big = null;
        System.gc();
    }
}
