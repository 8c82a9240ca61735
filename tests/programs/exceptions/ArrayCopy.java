package exceptions;

import java.util.Arrays;

/** System.arraycopy: overlap, partial copies and each complaint. */
public class ArrayCopy {
    static void copy(Object from, int start, Object to, int at, int length) {
        try {
            System.arraycopy(from, start, to, at, length);
        } catch (RuntimeException e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) {
        int[] numbers = {1, 2, 3, 4, 5};
        copy(numbers, 0, numbers, 1, 4);
        copy(numbers, 2, numbers, 0, 3);
        copy(numbers, 5, numbers, 5, 0);
        System.out.println(Arrays.toString(numbers));
        String[] words = new String[3];
        copy(new Object[] {"a", 2, "c"}, 0, words, 0, 3);
        System.out.println(Arrays.toString(words));
        copy(new Integer[] {1}, 0, words, 0, 1);
        copy(null, 0, numbers, 0, 1);
        copy("text", 0, numbers, 0, 1);
        copy(numbers, 0, "text", 0, 1);
        copy(numbers, 0, new long[5], 0, 1);
        copy(numbers, 0, words, 0, 1);
        copy(words, 0, numbers, 0, 1);
        for (Object array : new Object[] {numbers, words}) {
            copy(array, -1, array, 0, 1);
            copy(array, 0, array, -1, 1);
            copy(array, 0, array, 0, -1);
            copy(array, 1, array, 0, Integer.MAX_VALUE);
            copy(array, 0, array, 3, 3);
        }
    }
}
