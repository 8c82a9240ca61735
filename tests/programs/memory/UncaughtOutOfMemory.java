// flags: -Xmx16m
// exit: 1
// stderr: compare
package memory;

/** An uncaught OutOfMemoryError has a stack trace. */
public class UncaughtOutOfMemory {
    static long[] grow(int size) {
        return new long[size];
    }

    public static void main(String[] args) {
        System.out.println(grow(1 << 10).length);
        System.out.println(grow(1 << 24).length);
    }
}
