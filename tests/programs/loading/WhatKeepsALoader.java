package loading;

import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.function.Function;
import java.util.function.IntSupplier;

/** Whatever leads to a class keeps its loader, and code that takes the place of an unloaded class's is its own. */
public class WhatKeepsALoader extends ClassLoader {
    public static class Plugin implements IntSupplier {
        static int calls;

        public int getAsInt() {
            return ++calls;
        }

        public String toString() {
            System.gc();
            return "still running";
        }
    }

    static byte[] bytes;
    static Object kept;
    static WeakReference<ClassLoader> loader;

    WhatKeepsALoader(ClassLoader parent) {
        super(parent);
    }

    static Class<?> define() {
        WhatKeepsALoader own = new WhatKeepsALoader(null);
        loader = new WeakReference<>(own);
        return own.defineClass(null, bytes, 0, bytes.length);
    }

    static Object instance(Class<?> type) {
        try {
            return type.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static void keep(String what, Function<Class<?>, Object> keeper) {
        kept = keeper.apply(define());
        System.gc();
        boolean stays = !loader.refersTo(null);
        kept = null;
        System.gc();
        System.out.println(what + ": stays " + stays + ", then goes " + loader.refersTo(null));
    }

    static int callOften() {
        IntSupplier plugin = (IntSupplier) instance(define());
        int last = 0;
        for (int i = 0; i < 1000; i++) {
            last = plugin.getAsInt();
        }
        return last;
    }

    public static void main(String[] args) throws Exception {
        bytes = WhatKeepsALoader.class.getResourceAsStream("WhatKeepsALoader$Plugin.class").readAllBytes();
        keep("its name", Class::getName);
        keep("the class", type -> type);
        keep("an instance", WhatKeepsALoader::instance);
        keep("an empty array", type -> Array.newInstance(type, 0));
        keep("a method", type -> type.getMethods());
        keep("a child loader", type -> new WhatKeepsALoader(type.getClassLoader()));
        System.out.println(instance(define()).toString());
        for (int i = 0; i < 4; i++) {
            System.out.println(callOften());
            System.gc();
        }
    }
}
