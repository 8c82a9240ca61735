package reflection;

import java.lang.reflect.Array;
import java.util.Arrays;

/** The methods of java.lang.reflect.Array. */
public class ReflectedArrays {
    public static void main(String[] args) {
        Object numbers = Array.newInstance(long.class, 3);
        Array.setInt(numbers, 0, 7);
        Array.set(numbers, 1, 'a');
        System.out.println(Array.getLength(numbers) + " " + Array.get(numbers, 1) + " "
                + Array.getDouble(numbers, 0));
        System.out.println(Arrays.deepToString((Object[]) Array.newInstance(String[].class, 2, 1)));
        try {
            Array.getInt(numbers, 0);
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
        try {
            Array.set(new String[1], 0, 1);
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
        try {
            Array.getLength("text");
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
        try {
            Array.get(numbers, 3);
        } catch (ArrayIndexOutOfBoundsException e) {
            System.out.println(e);
        }
        try {
            Array.newInstance(int.class, -1);
        } catch (NegativeArraySizeException e) {
            System.out.println(e);
        }
        try {
            Array.newInstance(void.class, 1);
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
    }
}
