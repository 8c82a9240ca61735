package memory;

import java.lang.ref.WeakReference;

/** Objects that refer only to each other are collected. */
public class Cycles {
    Cycles partner;

    public static void main(String[] args) {
        Cycles a = new Cycles();
        Cycles b = new Cycles();
        a.partner = b;
        b.partner = a;
        WeakReference<Cycles> watch = new WeakReference<>(a);
        a = null;
        System.gc();
        System.out.println(watch.get() == b.partner);
        b = null;
        System.gc();
        System.out.println(watch.get());
    }
}
