package loading;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.IntConsumer;

/** A client is linked against a library that has changed since it was compiled. */
public class StaleLibrary {
    public static class Version1 {
        public static int removedField;
        public static int madeInstance;
        public static int madePrivate;

        public static void removedMethod() {}

        public void madeStatic() {}
    }

    public abstract static class Version2 {
        public int madeInstance;
        private static int madePrivate;

        public static void madeStatic() {}
    }

    public static class Version4 {
        public Version4(int added) {}
    }

    public static class Client implements IntConsumer {
        @Override
        public void accept(int choice) {
            Version1 none = null;
            switch (choice) {
                case 0 -> Version1.removedField++;
                case 1 -> Version1.removedMethod();
                case 2 -> Version1.madeInstance++;
                case 3 -> none.madeStatic();
                case 4 -> new Version1();
                case 5 -> System.out.println(new Version1[1][1].length);
                default -> Version1.madePrivate++;
            }
        }
    }

    static class Renamer extends ClassLoader {
        Class<?> defineClient(String library) throws IOException {
            byte[] bytes = StaleLibrary.class.getResourceAsStream("StaleLibrary$Client.class").readAllBytes();
            String text = new String(bytes, StandardCharsets.ISO_8859_1).replace("Version1", library);
            return defineClass(null, text.getBytes(StandardCharsets.ISO_8859_1), 0, bytes.length);
        }
    }

    public static void main(String[] args) throws Exception {
        for (String library : List.of("Version2", "Version3", "Version4")) {
            IntConsumer client = (IntConsumer) new Renamer().defineClient(library).getConstructor()
                    .newInstance();
            for (int choice = 0; choice < 7; choice++) {
                try {
                    client.accept(choice);
                } catch (LinkageError e) {
                    System.out.println(e instanceof IllegalAccessError ? e.getClass() : e);
                }
            }
        }
    }
}
