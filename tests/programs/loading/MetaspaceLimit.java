// flags: -XX:MetaspaceSize=1m -XX:MaxMetaspaceSize=3m
package loading;

/** Metaspace runs out while loaders are kept, and is freed once they are let go. */
public class MetaspaceLimit extends ClassLoader {
    public static class Small {}

    static Class<?> define(byte[] bytes) {
        return new MetaspaceLimit().defineClass(null, bytes, 0, bytes.length);
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes = MetaspaceLimit.class.getResourceAsStream("MetaspaceLimit$Small.class").readAllBytes();
        Class<?>[] kept = new Class<?>[2000];
        int count = 0;
        try {
            for (; count < kept.length; count++) {
                kept[count] = define(bytes);
            }
        } catch (OutOfMemoryError error) {
            kept = null;
            System.out.println(error.getMessage());
        }
        // Each loader commits about 6K.
        System.out.println(count > 350 && count < 550);
        for (int i = 0; i < 2 * count; i++) {
            define(bytes);
        }
        System.out.println("room again");
    }
}
