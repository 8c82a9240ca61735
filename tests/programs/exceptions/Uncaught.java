// exit: 1
// stderr: compare
package exceptions;

import java.util.Arrays;

/** An uncaught exception ends main with a trace and status 1. */
public class Uncaught {
    static int average(int[] values) {
        return Arrays.stream(values).sum() / values.length;
    }

    public static void main(String[] args) {
        try {
            System.out.println(average(new int[0]));
        } finally {
            System.out.println("finally runs first");
        }
    }
}
