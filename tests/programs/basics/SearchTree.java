package basics;

/** A binary search tree of linked objects. */
public class SearchTree {
    static class Node {
        final int key;
        Node left;
        Node right;

        Node(int key) {
            this.key = key;
        }
    }

    static Node insert(Node node, int key) {
        if (node == null) {
            return new Node(key);
        }
        if (key < node.key) {
            node.left = insert(node.left, key);
        } else {
            node.right = insert(node.right, key);
        }
        return node;
    }

    static void print(Node node) {
        if (node != null) {
            print(node.left);
            System.out.println(node.key);
            print(node.right);
        }
    }

    public static void main(String[] args) {
        Node root = null;
        for (int i = 0; i < 50; i++) {
            root = insert(root, i * 37 % 101);
        }
        print(root);
    }
}
