/** Short-lived trees beside a long-lived one. */
public class Allocation {
    static final int ROUNDS = 2000;

    record Tree(Tree left, Tree right) {
        static Tree grow(int depth) {
            return depth == 0 ? new Tree(null, null) : new Tree(grow(depth - 1), grow(depth - 1));
        }

        int size() {
            return left == null ? 1 : 1 + left.size() + right.size();
        }
    }

    public static void main(String[] args) {
        Tree lasting = Tree.grow(16);
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            checksum += Tree.grow(10 + round % 4).size();
        }
        System.out.println(checksum + lasting.size());
    }
}
