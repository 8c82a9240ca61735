public class Cycle {
    static class Node {
        Node next;
        byte[] load;
    }

    static Node kept;

    public static void main(String[] args) {
        Node a = new Node();
        Node b = new Node();
        a.next = b;
        b.next = a;
        kept = a;
        a.load = new byte[4 << 20];
        a = null;
        b = null;
        System.gc();
        kept = null;
        System.gc();
    }
}
