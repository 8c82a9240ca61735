package exceptions;

import java.util.stream.Stream;

/** StackWalker sees callers, and skips reflection's frames. */
public class WalkTheStack {
    static class Callee {
        static Class<?> caller() {
            return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass();
        }
    }

    public static void descend(int levels) {
        if (levels > 0) {
            descend(levels - 1);
            return;
        }
        StackWalker walker = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
        System.out.println(walker.walk(Stream::count).longValue());
        for (StackWalker.StackFrame frame : walker.walk(frames -> frames.skip(39).toList())) {
            System.out.println(frame + " " + frame.getDescriptor() + " " + frame.getByteCodeIndex());
            System.out.println(frame.getDeclaringClass() + " " + frame.isNativeMethod());
        }
    }

    public static void main(String[] args) throws Exception {
        WalkTheStack.class.getMethod("descend", int.class).invoke(null, 40);
        System.out.println(Callee.caller());
    }
}
