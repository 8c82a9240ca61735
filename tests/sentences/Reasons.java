import java.util.List;
import java.util.function.IntUnaryOperator;

/** Gives each instruction a reason to say more than its definition. Reasons.en has what is said. */
public class Reasons {
    static class Animal {
        int legs;
        String speak() { return "..."; }
        void rest() {}
    }

    static class Dog extends Animal {
        @Override String speak() { return super.speak(); }
    }

    static class Late {
        static long count = 5;
    }

    static void numbers(int max, int seven, double zero, float tenth) {
        int i = max + 1;
        i = -seven / 2 % 2;
        i = (byte) (seven << 37) >>> 28 & 6;
        i = (char) (int) (zero / zero);
        i = (int) (1 / zero);
        i = (int) (tenth * 29);
        long wide = (long) (float) max * Long.MAX_VALUE;
        max++;
        if (zero / zero < 1 || wide > 0) i = 0;
    }

    static void objects() {
        Animal a = new Dog();
        Animal b = a;
        b.legs = 4;
        a.rest();
        if (a instanceof Dog && a.speak() == "...") mark(new boolean[2][3], Late.count);
        switch (((Dog) a).legs) {
            case 4: break;
            case 400: return;
        }
    }

    static void mark(boolean[][] grid, long unused) {
        boolean[] row = grid[1];
        fill(row);
    }

    static void fill(boolean[] cells) { cells[2] = true; }

    static void library(int n) {
        IntUnaryOperator add = x -> x + n;
        System.out.println("n=" + Math.max(add.applyAsInt(1), 2));
        List.of("a").forEach(s -> {});
    }

    static void failures(int zero, Object[] strings, Animal nobody) {
        try { zero = 1 / zero; } catch (ArithmeticException e) {}
        try { strings[1] = null; } catch (RuntimeException e) {}
        try { strings[0] = strings; } catch (RuntimeException e) {}
        try { nobody.rest(); } catch (RuntimeException e) {}
        try { nobody = (Animal) (Object) strings; } catch (RuntimeException e) {}
        try { Integer.parseInt("x"); } catch (RuntimeException e) {}
        try { fail(); } catch (RuntimeException e) {}
    }

    static void fail() { throw new IllegalStateException(); }

    static synchronized void locks() {
        synchronized (Reasons.class) {}
    }

    static class Cage {
        int size;
        Object tenant() { return null; }
    }

    static class Kennel extends Cage {
        int size;
        @Override Dog tenant() { return null; }
    }

    static void namesakes(Cage cage) {
        cage.size = 1;
        cage.tenant();
    }

    public static void main(String[] args) {
        numbers(Integer.MAX_VALUE, 7, 0, 0.1f);
        objects();
        library(3);
        failures(0, new String[1], null);
        locks();
        namesakes(new Kennel());
    }
}
