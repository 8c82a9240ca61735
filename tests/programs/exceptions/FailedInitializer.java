package exceptions;

/** A class whose initializer fails stays unusable, and so do its subclasses. */
public class FailedInitializer {
    static class Broken {
        static int value = 1 / Integer.parseInt("0");
    }

    static class Heir extends Broken {}

    static class Fatal {
        static int value = fail();

        static int fail() {
            throw new AssertionError("an Error is not wrapped");
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 2; i++) {
            try {
                System.out.println(Broken.value);
            } catch (LinkageError e) {
                System.out.println(e);
                System.out.println(e.getCause());
            }
            try {
                new Heir();
            } catch (LinkageError e) {
                System.out.println(e);
            }
            try {
                System.out.println(Fatal.value);
            } catch (Error e) {
                System.out.println(e);
            }
        }
    }
}
