package language;

import java.util.ArrayList;

/** Generics are erased: bridges and casts are added by the compiler. */
public class Erasure {
    static class Box<T extends Comparable<T>> {
        T best;

        void offer(T value) {
            best = best == null || value.compareTo(best) > 0 ? value : best;
        }
    }

    static class WordBox extends Box<String> {
        @Override
        void offer(String value) {
            super.offer(value.trim());
        }
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    public static void main(String[] args) {
        Box<String> box = new WordBox();
        box.offer(" pear ");
        box.offer("apple");
        System.out.println(box.best);
        try {
            ((Box) box).offer(42);
        } catch (ClassCastException e) {
            System.out.println(e);
        }
        System.out.println(new ArrayList<String>().getClass() == new ArrayList<Integer>().getClass());
    }
}
