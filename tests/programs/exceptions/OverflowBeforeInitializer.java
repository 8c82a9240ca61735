package exceptions;

/** A class whose initialiser finds no room on the stack is either initialised later or has failed, but never skipped. */
public class OverflowBeforeInitializer {
    static class Settings {
        static Object value = new Object();
    }

    static Object readAtTheLimit() {
        try {
            return readAtTheLimit();
        } catch (StackOverflowError e) {
            return Settings.value;
        }
    }

    public static void main(String[] args) throws Exception {
        Class.forName(Settings.class.getName(), false, Settings.class.getClassLoader());
        boolean skipped;
        try {
            skipped = readAtTheLimit() == null;
        } catch (NoClassDefFoundError e) {
            skipped = false;
        }
        System.out.println(skipped);
    }
}
