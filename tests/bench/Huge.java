/** A million live objects, a console that is full, and a recursion 8,000 deep; main stops in bottom(). */
public class Huge {
    static class Node {
        int value;
        Node next;
    }

    static Node head;
    static Node[] table = new Node[1_000_000];

    static void bottom() {
        for (int i = 0; i < 100_000; i++) {
            Node node = new Node();
            node.value = i;
            node.next = head;
            table[i] = head = node;
        }
    }

    static void descend(int depth, Node node) {
        if (depth == 0)
            bottom();
        else
            descend(depth - 1, node.next);
    }

    public static void main(String[] args) {
        for (int i = 0; i < table.length; i++) {
            table[i] = new Node();
            table[i].next = head;
            head = table[i];
        }
        System.out.print("a line of output that fills the console\n".repeat(5000));
        descend(8000, head);
    }
}
