package exceptions;

/** A native method with no library behind it. */
public class MissingNative {
    static native int add(int a, long[] b, String c);

    public static void main(String[] args) {
        try {
            add(1, null, "");
        } catch (UnsatisfiedLinkError e) {
            System.out.println(e);
        }
        try {
            System.loadLibrary("no_such_library");
        } catch (UnsatisfiedLinkError e) {
            System.out.println(e.getClass().getName());
        }
    }
}
