package exceptions;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;

/** The mistakes that learners make with the library. */
public class LibraryErrors {
    public static void main(String[] args) {
        List<String> names = new ArrayList<>(List.of("a", "b", "c"));
        try {
            for (String name : names) {
                names.remove(name);
            }
        } catch (ConcurrentModificationException e) {
            e.printStackTrace(System.out);
        }
        try {
            names.get(5);
        } catch (IndexOutOfBoundsException e) {
            System.out.println(e);
        }
        try {
            "abc".charAt(3);
        } catch (StringIndexOutOfBoundsException e) {
            System.out.println(e);
        }
        try {
            "中文".charAt(-1);
        } catch (StringIndexOutOfBoundsException e) {
            System.out.println(e);
        }
        try {
            "abc".substring(2, 1);
        } catch (StringIndexOutOfBoundsException e) {
            System.out.println(e);
        }
        try {
            List.of(1).add(2);
        } catch (UnsupportedOperationException e) {
            System.out.println(e);
        }
        try {
            Optional.empty().get();
        } catch (NoSuchElementException e) {
            System.out.println(e);
        }
        try {
            Arrays.copyOfRange(new int[2], 2, 1);
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
        try {
            names.toArray(new Integer[0]);
        } catch (ArrayStoreException e) {
            System.out.println(e);
        }
    }
}
