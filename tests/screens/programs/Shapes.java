import java.lang.ref.WeakReference;
import java.util.*;
import java.util.function.Supplier;

/** Each method builds one shape for the Objects view. */
public class Shapes {
    static class Node {
        int value;
        Node next;

        Node(int value, Node next) {
            this.value = value;
            this.next = next;
        }
    }

    static class Link {
        char letter;
        Link prev, next;
    }

    static class Tree {
        int key;
        Tree left, right;
    }

    class Inner {
        String name = "inner of " + size;
    }

    int size = 3;
    static Node cache;

    static void aliases() {
        Node a = new Node(1, new Node(2, null));
        Node b = a;
        int[] numbers = new int[3];
        new Node(4, null);
        b.value = 7;
    }

    static void list() {
        Node head = null;
        for (int i = 6; i > 0; i--) {
            head = new Node(i, head);
        }
        Node previous = head.next, current = previous.next;
        previous.next = current.next;
        current = null;
    }

    static void cycles() {
        Node ring = new Node(1, null);
        ring.next = new Node(2, new Node(3, ring));
        Node self = new Node(9, null);
        self.next = self;
    }

    static void doublyLinked() {
        Link first = new Link(), last = first;
        first.letter = 'a';
        for (char c = 'b'; c <= 'c'; c++) {
            last.next = new Link();
            last.next.prev = last;
            last = last.next;
            last.letter = c;
        }
    }

    static Tree insert(Tree tree, int key) {
        if (tree == null) {
            tree = new Tree();
            tree.key = key;
        } else if (key < tree.key) {
            tree.left = insert(tree.left, key);
        } else {
            tree.right = insert(tree.right, key);
        }
        return tree;
    }

    static void tree() {
        Tree root = null;
        for (int digits = 752164; digits > 0; digits /= 10) {
            root = insert(root, digits % 10);
        }
    }

    static void matrix() {
        int[][] grid = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};
        int[] row = grid[1];
        row[1] = 50;
    }

    static void oddArrays() {
        Object[] empty = {};
        int[][] jagged = {{1}, null, {2, 3, 4}, null, {}};
        long[] wide = new long[128];
        wide[100] = 42;
    }

    static void inner() {
        Inner inner = new Shapes().new Inner();
        WeakReference<Object> weak = new WeakReference<>(new Node(5, null));
    }

    static void lists() {
        List<String> names = new ArrayList<>(List.of("Ada", "李雷"));
        LinkedList<Integer> queue = new LinkedList<>(List.of(1, 1000));
        StringBuilder text = new StringBuilder("a\u001b[0m").append(1);
    }

    static void maps() {
        Map<String, Integer> ages = new HashMap<>();
        ages.put("Ada", 36);
        ages.put("Bo", 7);
        Set<String> seen = new HashSet<>(List.of("x", "y"));
        Map<Integer, Node> nodes = new TreeMap<>();
        nodes.put(2, null);
        nodes.put(1, new Node(1, null));
    }

    static void reversal() {
        Node previous = null, current = new Node(1, new Node(2, new Node(3, null)));
        while (current != null) {
            Node rest = current.next;
            current.next = previous;
            previous = current;
            current = rest;
        }
    }

    static void strings() {
        String a = "hi", b = "hi", c = new String("hi");
        Integer small = 127, same = 127, large = 128, other = 128;
    }

    record Point(int x, int y) {}

    static void captures() {
        Point origin = new Point(0, 0);
        Supplier<Point> get = () -> origin;
        Thread.State state = Thread.State.NEW;
    }

    static void literals() {
        List<String> one = List.of("a"), three = List.of("b", "c", "d");
        Map<String, Boolean> flags = Map.of("on", true);
    }

    static void longList() {
        for (int i = 0; i < 100_000; i++) {
            cache = new Node(i, cache);
        }
    }

    static void survivor() {
        Node kept = new Node(1, new Node(2, null));
        for (int i = 0; i < 3; i++) {
            byte[] filler = new byte[3 << 20];
        }
        synchronized (kept.next) {
            kept.next.hashCode();
            System.gc();
        }
    }

    static void appended() {
        List<Integer> squares = new ArrayList<>();
        for (int i = 0; i < 30; i++) {
            squares.add(i * i);
        }
    }
}
