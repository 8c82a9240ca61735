import java.util.*;

/** Builds one seeded random heap after another, and calls ready() with each. See diagram_test.c. */
public class RandomHeap {
    static class Node {
        int data;
        Node next;
    }

    static class Link {
        Link prev, next;
    }

    static class Tree {
        int key;
        Tree left, right;
    }

    static class Pair {
        Object first, second;
    }

    static class Leaf {
        int data;
    }

    static Random random;
    static Object root;

    static Object create(int kind) {
        switch (kind) {
        case 0: return new Node();
        case 1: return new Link();
        case 2: return new Tree();
        case 3: return new Pair();
        case 4: return new Object[1 + random.nextInt(6)];
        case 5: return new ArrayList<Object>();
        case 6: return new TreeMap<Integer, Object>();
        case 7: return new int[1 + random.nextInt(3)][];
        case 8: return new int[1 + random.nextInt(4)];
        default: return new Leaf();
        }
    }

    /** Returns a random object of this type, or null. */
    static <T> T choose(Object[] objects, Class<T> type) {
        for (int attempt = 0; attempt < 6; attempt++) {
            Object object = objects[random.nextInt(objects.length)];
            if (type.isInstance(object)) return type.cast(object);
        }
        return null;
    }

    @SuppressWarnings("unchecked")
    static void link(Object object, Object[] objects) {
        if (object instanceof Node node) {
            node.next = choose(objects, Node.class);
        } else if (object instanceof Link link) {
            link.prev = choose(objects, Link.class);
            link.next = choose(objects, Link.class);
        } else if (object instanceof Tree tree) {
            tree.left = choose(objects, Tree.class);
            tree.right = choose(objects, Tree.class);
        } else if (object instanceof Pair pair) {
            pair.first = choose(objects, Object.class);
            pair.second = choose(objects, Object.class);
        } else if (object instanceof Object[] array) {
            for (int i = 0; i < array.length; i++) array[i] = choose(objects, array.getClass().getComponentType());
        } else if (object instanceof List) {
            for (int i = random.nextInt(5); i > 0; i--) ((List<Object>) object).add(choose(objects, Object.class));
        } else if (object instanceof Map) {
            for (int i = random.nextInt(4); i >= 0; i--) ((Map<Integer, Object>) object).put(i, choose(objects, Object.class));
        }
    }

    static void ready(Object a, Object b, Object c, Object d, Object cleared) {}

    public static void main(String[] args) {
        for (int seed = 0; ; seed++) {
            random = new Random(seed);
            int[] kinds = random.ints(1 + seed % 4, 0, 10).toArray();
            Object[] objects = new Object[2 + random.nextInt(16)];
            for (int i = 0; i < objects.length; i++) objects[i] = create(kinds[random.nextInt(kinds.length)]);
            for (int i = 0; i < objects.length; i++) link(objects[i], objects);
            if (seed % 8 != 0) System.gc(); // The other heaps are drawn with the garbage of the previous one.
            root = choose(objects, Object.class);
            kinds = null;
            ready(choose(objects, Object.class), choose(objects, Object.class), choose(objects, Object.class),
                  choose(objects, Object.class), objects = null);
        }
    }
}
