// flags: -Xss256k
package exceptions;

/** Endless recursion can be caught, again and again, and releases its monitors. */
public class StackOverflow {
    static int depth;

    static synchronized void dive() {
        depth++;
        dive();
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3; i++) {
            depth = 0;
            try {
                dive();
            } catch (StackOverflowError e) {
                System.out.println(e + " " + (depth > 1000) + " " + e.getStackTrace().length);
                System.out.println(e.getStackTrace()[5]);
            }
        }
        System.out.println(Thread.holdsLock(StackOverflow.class));
    }
}
