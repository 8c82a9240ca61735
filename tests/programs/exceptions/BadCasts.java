package exceptions;

import java.sql.Timestamp;

/** A ClassCastException names both classes with their modules and loaders. */
public class BadCasts {
    static class Cat {}

    static class Dog {}

    public static void main(String[] args) {
        Object cat = new Cat();
        Object text = "text";
        Object numbers = new int[0];
        Object cats = new Cat[0][];
        try {
            System.out.println((Dog) cat);
        } catch (ClassCastException e) {
            System.out.println(e);
        }
        try {
            System.out.println((Integer) text);
        } catch (ClassCastException e) {
            System.out.println(e);
        }
        try {
            System.out.println((Cat) text);
        } catch (ClassCastException e) {
            System.out.println(e);
        }
        try {
            System.out.println((Runnable) cat);
        } catch (ClassCastException e) {
            System.out.println(e);
        }
        try {
            System.out.println((Object[]) numbers);
        } catch (ClassCastException e) {
            System.out.println(e);
        }
        try {
            System.out.println((String[]) cats);
        } catch (ClassCastException e) {
            System.out.println(e);
        }
        try {
            System.out.println((Timestamp) text);
        } catch (ClassCastException e) {
            System.out.println(e);
        }
        try {
            String.class.cast(cat);
        } catch (ClassCastException e) {
            System.out.println(e);
        }
    }
}
