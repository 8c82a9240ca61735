// exit: 1
// stderr: compare
package exceptions;

/** The main class fails before main starts. */
public class UncaughtInInitializer {
    static final int[] TABLE = new int[Integer.parseInt("-1")];

    public static void main(String[] args) {
        System.out.println("unreachable");
    }
}
