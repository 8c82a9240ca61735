/** A million live objects, half in a linked list and half in an array, and then a loop that changes them. */
public class Crowd {
    static class Node {
        int value;
        Node next;
    }

    static void ready(Node head, Node[] all) {
        for (int i = 0; ; i++) {
            Node node = new Node();
            node.next = head.next;
            head.next = node;
            all[i % all.length] = new Node();
        }
    }

    public static void main(String[] args) {
        Node head = null;
        Node[] all = new Node[500_000];
        for (int i = 0; i < all.length; i++) {
            all[i] = new Node();
            Node node = new Node();
            node.next = head;
            head = node;
        }
        ready(head, all);
    }
}
