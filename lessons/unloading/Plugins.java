public class Plugins {
    public static void main(String[] args) throws Exception {
        byte[] bytes = Own.read("Plugin.class");
        Class<?> first = new Own("one").define(bytes);
        Class<?> second = new Own("two").define(bytes);
        System.out.println(first == second);
        Object plugin = first.getConstructor().newInstance();
        first = null;
        System.gc();
        plugin = null;
        System.gc();
    }
}

class Own extends ClassLoader {
    Own(String name) { super(name, null); }

    Class<?> define(byte[] bytes) {
        return defineClass("Plugin", bytes, 0, bytes.length);
    }

    static byte[] read(String file) throws Exception {
        return getSystemResourceAsStream(file).readAllBytes();
    }
}
