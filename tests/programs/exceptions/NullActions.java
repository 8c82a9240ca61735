package exceptions;

import java.util.List;
import java.util.Objects;

/** Helpful NullPointerException messages: each action that can fail. */
public class NullActions {
    int field;
    long wide;

    void method(String text, int[] numbers, Object other, List<String> list) {}

    public static void main(String[] args) {
        NullActions object = null;
        Runnable task = null;
        RuntimeException problem = null;
        try {
            System.out.println(object.field);
        } catch (NullPointerException e) {
            System.out.println(e);
        }
        try {
            object.wide = 1;
        } catch (NullPointerException e) {
            System.out.println(e);
        }
        try {
            object.method("", null, null, null);
        } catch (NullPointerException e) {
            System.out.println(e);
        }
        try {
            task.run();
        } catch (NullPointerException e) {
            System.out.println(e);
        }
        try {
            throw problem;
        } catch (NullPointerException e) {
            System.out.println(e);
        }
        try {
            synchronized (object) {
                System.out.println("unreachable");
            }
        } catch (NullPointerException e) {
            System.out.println(e);
        }
        try {
            throw new NullPointerException();
        } catch (NullPointerException e) {
            System.out.println(e);
        }
        try {
            Objects.requireNonNull(object);
        } catch (NullPointerException e) {
            System.out.println(e);
        }
    }
}
