import java.util.Random;

/** Virtual and interface calls with several receivers: a syntax tree is evaluated. */
public class Dispatch {
    static final int ROUNDS = 17000;

    interface Node {
        int evaluate(int x);
    }

    abstract static class Binary implements Node {
        Node left;
        Node right;
        abstract int apply(int a, int b);

        @Override
        public int evaluate(int x) {
            return apply(left.evaluate(x), right.evaluate(x));
        }
    }

    static class Add extends Binary {
        @Override
        int apply(int a, int b) {
            return a + b;
        }
    }

    static class Multiply extends Binary {
        @Override
        int apply(int a, int b) {
            return a * b;
        }
    }

    static class Xor extends Binary {
        @Override
        int apply(int a, int b) {
            return a ^ b;
        }
    }

    record Constant(int value) implements Node {
        @Override
        public int evaluate(int x) {
            return value;
        }
    }

    static Node build(Random random, int depth) {
        if (depth == 0) {
            return random.nextBoolean() ? new Constant(random.nextInt(100)) : x -> x;
        }
        Binary node = switch (random.nextInt(3)) {
            case 0 -> new Add();
            case 1 -> new Multiply();
            default -> new Xor();
        };
        node.left = build(random, depth - 1);
        node.right = build(random, depth - 1);
        return node;
    }

    public static void main(String[] args) {
        Node tree = build(new Random(1), 10);
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            checksum += tree.evaluate(round);
        }
        System.out.println(checksum);
    }
}
