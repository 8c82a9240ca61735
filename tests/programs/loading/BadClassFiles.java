package loading;

import java.util.Arrays;

/** Damaged class files are refused with the specification's errors. */
public class BadClassFiles {
    static class Sample {}

    static class Definer extends ClassLoader {
        void define(String name, byte[] bytes) {
            try {
                System.out.println(defineClass(name, bytes, 0, bytes.length));
            } catch (LinkageError | SecurityException e) {
                System.out.println(e.getClass().getName());
            }
        }
    }

    static byte[] with(byte[] bytes, int index, int value) {
        byte[] copy = bytes.clone();
        copy[index] = (byte) value;
        return copy;
    }

    public static void main(String[] args) throws Exception {
        byte[] good = BadClassFiles.class.getResourceAsStream("BadClassFiles$Sample.class").readAllBytes();
        Definer definer = new Definer();
        definer.define(null, with(good, 0, 0));
        definer.define(null, with(good, 7, 99));
        definer.define(null, with(good, 10, 2));
        definer.define(null, Arrays.copyOf(good, good.length / 2));
        definer.define(null, Arrays.copyOf(good, good.length + 1));
        definer.define("loading.Other", good);
        definer.define("java.lang.Sample", good);
        definer.define(null, good);
        definer.define(null, good);
    }
}
