package basics;

/** How finally meets return, continue and throw. */
public class TryFinally {
    static int keepsValue() {
        int x = 1;
        try {
            return x;
        } finally {
            x = 2;
        }
    }

    static int swallows() {
        try {
            throw new IllegalStateException();
        } finally {
            return 3;
        }
    }

    static void unwinds(int depth) {
        try {
            if (depth == 0) {
                throw new IllegalArgumentException("bottom");
            }
            unwinds(depth - 1);
        } catch (IllegalStateException e) {
            System.out.println("wrong handler");
        } finally {
            System.out.println(depth);
        }
    }

    public static void main(String[] args) {
        System.out.println(keepsValue());
        System.out.println(swallows());
        try {
            unwinds(3);
        } catch (RuntimeException e) {
            System.out.println(e);
        }
        for (int i = 0; i < 2; i++) {
            try {
                continue;
            } finally {
                System.out.println(i);
            }
        }
    }
}
