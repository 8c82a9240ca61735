public class Escapes {
    static Object shared;
    Object field;

    Escapes self() {
        return this;
    }

    void share() {
        shared = this;
    }

    static Object each(Object[] array, Escapes holder, Runnable[] unknown) {
        new Escapes().self().field = null;
        new Escapes().self().share();
        holder.field = new int[1];
        array[0] = new Escapes();
        holder.equals(new Escapes());
        new Escapes().hashCode();
        Object last = null;
        for (int i = 0; i < 2; i++) {
            last = new Object[0];
        }
        if (unknown != null) {
            throw new Error();
        }
        return new Escapes();
    }

    static int kept(int i) {
        Escapes local = new Escapes();
        int[] pair = {i, 2};
        local.field = shared;
        return pair[0] * pair[1];
    }

    public static void main(String[] args) {
        each(new Object[1], new Escapes(), null);
        for (int i = 0; i < 5; i++) {
            kept(i);
        }
    }
}
