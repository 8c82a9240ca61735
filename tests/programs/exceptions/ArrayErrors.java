package exceptions;

/** Bad indexes, sizes and stores. */
public class ArrayErrors {
    public static void main(String[] args) {
        long[] numbers = new long[3];
        Object[] words = new String[1];
        Object[] rows = new int[1][];
        try {
            numbers[3] = 1;
        } catch (ArrayIndexOutOfBoundsException e) {
            System.out.println(e);
        }
        try {
            System.out.println(numbers[-1]);
        } catch (ArrayIndexOutOfBoundsException e) {
            System.out.println(e);
        }
        try {
            words[Integer.MIN_VALUE] = 1;
        } catch (ArrayIndexOutOfBoundsException e) {
            System.out.println(e);
        }
        try {
            words[0] = 1;
        } catch (ArrayStoreException e) {
            System.out.println(e);
        }
        try {
            rows[0] = new long[0];
        } catch (ArrayStoreException e) {
            System.out.println(e);
        }
        try {
            numbers = new long[-1];
        } catch (NegativeArraySizeException e) {
            System.out.println(e);
        }
        try {
            words = new String[-2];
        } catch (NegativeArraySizeException e) {
            System.out.println(e);
        }
        try {
            rows = new int[0][-3];
        } catch (NegativeArraySizeException e) {
            System.out.println(e);
        }
    }
}
