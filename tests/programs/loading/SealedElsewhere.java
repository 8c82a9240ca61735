package loading;

import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** A permitted subclass that is in another package than its sealed superclass must be public. */
public class SealedElsewhere {
    public static sealed class Parent permits Shown, Unseen {}

    public static final class Shown extends Parent {}

    static final class Unseen extends Parent {}

    static class Mover extends ClassLoader {
        Class<?> define(String name, String parentPackage) throws IOException {
            byte[] bytes = Mover.class.getResourceAsStream("SealedElsewhere$" + name + ".class").readAllBytes();
            String text = new String(bytes, StandardCharsets.ISO_8859_1)
                    .replace("loading/SealedElsewhere$Parent", parentPackage + "/SealedElsewhere$Parent");
            return defineClass(null, text.getBytes(StandardCharsets.ISO_8859_1), 0, bytes.length);
        }
    }

    public static void main(String[] args) throws IOException {
        for (String parentPackage : new String[] {"loading", "another"}) {
            Mover loader = new Mover();
            loader.define("Parent", parentPackage);
            for (String name : new String[] {"Shown", "Unseen"}) {
                try {
                    System.out.println(loader.define(name, parentPackage).getSuperclass().getName());
                } catch (LinkageError e) {
                    System.out.println(e.getClass());
                }
            }
        }
    }
}
