import java.lang.reflect.Method;
import java.util.Arrays;

/** Uses each part of JNI through bridge.c. What it prints must be what java prints. */
public class Bridge {
    static class Base {
        int hidden = 1;
        static int hiddenStatic = 2;

        String who() { return "base"; }
    }

    static class Point extends Base {
        static int hidden = 3;
        int hiddenStatic = 4;
        static long made;
        static String last;
        boolean z; byte b; char c; short s; int i; long j; float f; double d; Object o;

        Point(int i, String name) { this.i = i; o = name; made++; }
        @Override String who() { return "point"; }
        @Override public String toString() { return z + " " + b + " " + c + " " + s + " " + i + " " + j + " " + f + " " + d + " " + o; }
    }

    static final Object LOCK = new Object();
    static int shared;

    static native double mix(boolean z, byte b, char c, short s, int i, long j, float f, double d, int i2, float f2, long j2);
    static native byte narrow(int value);
    static native int over(int value);
    static native int over(String[] values);
    static native int 加_一(int value);
    static native int registered(int value);
    static native void missing();
    static native String shout(String text);
    static native String reverse(String text);
    static native int[] squares(int count);
    static native void scale(double[] values, int mode);
    static native String[] words(int count);
    static native Point makePoint();
    static native int hiddenFields(Point point);
    static native String askBoth(Base base);
    static native String callWithEverything();
    static native int down(int depth);
    static native void fail(int how, Object with);
    static native String recover();
    static native void keep(Object object);
    static native String kept();
    static native String frames(int count);
    static native void countLocked();
    static native int reflect(Method method);
    static native void print();
    synchronized native boolean holdsOwnLock();

    static String everything(boolean z, byte b, char c, short s, int i, long j, float f, double d, Object o) {
        return z + " " + b + " " + c + " " + s + " " + i + " " + j + " " + f + " " + d + " " + o;
    }

    static int up(int depth) {
        if (depth == 0) {
            for (StackTraceElement frame : new Throwable().getStackTrace())
                System.out.println("  " + frame.getMethodName() + " " + frame.isNativeMethod());
            return 0;
        }
        return down(depth - 1) + 1;
    }

    static float half(int value) { return value / 2f; }
    static int triple(int value) { return 3 * value; }
    static void thrower() { throw new IllegalStateException("from Java"); }
    static void collect() { System.gc(); }

    static void count() {
        int seen = shared;
        Thread.yield();
        shared = seen + 1;
    }

    public static void main(String[] args) throws Exception {
        try {
            System.loadLibrary("absent");
        } catch (UnsatisfiedLinkError e) {
            System.out.println(e.getMessage());
        }
        System.loadLibrary("bridge");
        System.out.println(mix(true, (byte) -2, '\uffff', (short) -4, 5, 1L << 40, 0.5f, 0.25, 9, 1.5f, -11));
        System.out.println(narrow(200) + " " + over(1) + " " + over(new String[3]) + " " + 加_一(1) + " " + registered(4));
        System.out.println(shout("é\0中😀 ok").equals("é\0中😀 OK") + " " + reverse("abc中").equals("中cba"));
        System.out.println(Arrays.toString(squares(100)).hashCode() + " " + Arrays.toString(words(3)));
        for (int mode = 0; mode <= 3; mode++) {
            double[] values = {1, 2.5};
            scale(values, mode);
            System.out.println(Arrays.toString(values));
        }
        Point point = makePoint();
        System.out.println(point + " " + Point.made + " " + Point.last + " " + askBoth(point) + " " + hiddenFields(point));
        System.out.println(callWithEverything());
        System.out.println(down(2));
        for (int how = 0; how <= 16; how++) {
            try {
                fail(how, how == 7 ? new String[1] : how == 12 ? new String[1][1] : new int[3]);
            } catch (Throwable thrown) {
                System.out.println(how + " " + thrown.getClass().getName() + (how >= 3 && how <= 4 ? "" : " " + thrown.getMessage()));
            }
        }
        try {
            missing();
        } catch (UnsatisfiedLinkError e) {
            System.out.println(e.getMessage());
        }
        System.out.println(recover());
        keep(new StringBuilder("kept"));
        System.out.println(kept() + " " + frames(300));
        Thread[] threads = new Thread[3];
        for (int i = 0; i < threads.length; i++) {
            threads[i] = new Thread() {
                @Override public void run() {
                    for (int turn = 0; turn < 10; turn++)
                        countLocked();
                }
            };
            threads[i].start();
        }
        for (Thread thread : threads)
            thread.join();
        System.out.println(shared + " " + new Bridge().holdsOwnLock() + " " + reflect(Bridge.class.getDeclaredMethod("triple", int.class)));
        print();
        System.out.println("end");
    }
}
