/** A million live objects, and then a young and a full collection of them. */
public class Million {
    static class Node {
        Node next;
        int value;
    }

    static void ready() {}

    public static void main(String[] args) {
        Node list = null;
        for (int i = 0; i < 1_000_000; i++) {
            Node node = new Node();
            node.next = list;
            list = node;
        }
        ready();
        for (int i = 0; i < 200_000; i++) {
            new Node();
        }
        System.gc();
    }
}
