package basics;

import java.util.Arrays;

/** Fields of each width keep their values beside each other, in a class and its parent. */
public class Fields {
    static class Parent {
        byte tiny;
        long wide;
        Object link;
    }

    static class Child extends Parent {
        static double shared;
        boolean flag;
        char letter;
        short tiny;
        volatile int number;
        float ratio;

        void print() {
            System.out.println(
                    Arrays.asList(super.tiny, wide, link, flag, (int) letter, tiny, number, ratio, shared));
        }
    }

    public static void main(String[] args) {
        Child child = new Child();
        child.print();
        ((Parent) child).tiny = -1;
        child.wide = Long.MIN_VALUE;
        child.link = "link";
        child.flag = true;
        child.letter = '\ufffe';
        child.tiny = -2;
        child.number = -3;
        child.ratio = 0.5f;
        Child.shared = 1e100;
        child.print();
    }
}
