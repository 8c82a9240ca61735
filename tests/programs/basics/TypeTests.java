package basics;

import java.io.Serializable;
import java.util.Arrays;

/** The subtype rules for classes, interfaces and arrays. */
public class TypeTests {
    public static void main(String[] args) {
        Object[] objects = {null, "text", 1, new int[0], new String[0], new int[0][], new Integer[0][]};
        for (Object object : objects) {
            System.out.println(Arrays.toString(new boolean[] {
                object instanceof Object, object instanceof Number, object instanceof Comparable,
                object instanceof Cloneable, object instanceof Serializable, object instanceof int[],
                object instanceof Object[], object instanceof CharSequence[], object instanceof Cloneable[],
                object instanceof Number[][]
            }));
        }
        System.out.println((String) objects[0]);
    }
}
