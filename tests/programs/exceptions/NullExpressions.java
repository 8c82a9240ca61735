package exceptions;

/** Helpful NullPointerException messages: long expressions, merging paths and the spelling of methods. */
public class NullExpressions {
    static Object[][][][][][][] deep = new Object[1][1][1][1][1][1][1];
    static int[] indexes = {0};
    static boolean flag = true;
    NullExpressions next = this;
    NullExpressions none;
    NullExpressions[] many = new NullExpressions[400];
    long wide;

    static int zero() {
        return 0;
    }

    NullExpressions find(StringBuilder a, Object[][] b, Integer c, long d, String e) {
        return null;
    }

    static void show(Runnable action) {
        try {
            action.run();
        } catch (NullPointerException e) {
            System.out.println(e.getMessage());
        }
    }

    public static void main(String[] args) {
        NullExpressions x = new NullExpressions();
        show(() -> deep[0][0][0][0][0][0][0].hashCode());
        show(() -> x.next.next.next.next.next.none.wide++);
        show(() -> x.many[300].wide = 1);
        show(() -> x.many[indexes[indexes[zero()]]].toString());
        show(() -> x.many[zero() + 1].toString());
        show(() -> x.find(null, null, 1, 2, "").find(null, null, 1, 2, ""));
        show(() -> (flag ? x.none : x.many[1]).toString());
        show(() -> (flag ? x : x.next).none.toString());
        show(() -> new NullExpressions().none.toString());
        show(() -> ((String) (Object) x.none).length());
        show(() -> ((int[]) null).clone());
        show(() -> x.none.find(null, null, flag ? 1 : 2, 3, flag ? "a" : "b"));
        show(() -> {
            NullExpressions y;
            (y = x.none).wide = 2;
        });
        show(() -> {
            for (NullExpressions y = x; ; y = y.none) {
                y.wide++;
            }
        });
        show(() -> {
            throw new NullPointerException();
        });
    }
}
