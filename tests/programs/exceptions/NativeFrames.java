package exceptions;

import java.lang.reflect.InvocationTargetException;

/** Stack traces through native methods, initializers and reflection. */
public class NativeFrames {
    static class Early {
        static {
            new Exception("in an initializer").printStackTrace(System.out);
        }
    }

    public static void fail() {
        throw new UnsupportedOperationException("reflected");
    }

    public static void main(String[] args) throws Exception {
        Class.forName("exceptions.NativeFrames$Early");
        try {
            new Object().notify();
        } catch (IllegalMonitorStateException e) {
            e.printStackTrace(System.out);
        }
        try {
            NativeFrames.class.getMethod("fail").invoke(null);
        } catch (InvocationTargetException e) {
            e.printStackTrace(System.out);
        }
    }
}
