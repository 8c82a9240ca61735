package basics;

/** The caches behind autoboxing. */
public class Boxing {
    public static void main(String[] args) {
        Integer a = 1, b = 2, c = 3, d = 3, e = 321, f = 321;
        Long g = 3L;
        System.out.println(c == d);
        System.out.println(e == f);
        System.out.println(c == a + b);
        System.out.println(g == a + b);
        System.out.println(g.equals(a + b));
        System.out.println(Character.valueOf('a') == Character.valueOf('a'));
        System.out.println(true ? a : Double.valueOf(2));
    }
}
