/** Has mishap.c do the wrong thing that the first argument names. */
public class Mishap {
    static int field;

    static native String act(String what);

    static void again() {
        act("recurse");
    }

    public static void main(String[] args) {
        System.loadLibrary("mishap");
        act("remember");
        try {
            System.out.println(act(args[0]));
        } catch (StackOverflowError e) {
            System.out.println("overflow");
        }
        System.out.println(act("count"));
    }
}
