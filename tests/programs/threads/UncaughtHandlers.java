// stderr: compare
package threads;

/** An exception ends only its own thread. */
public class UncaughtHandlers {
    static void fail() {
        throw new IllegalStateException("failed");
    }

    public static void main(String[] args) throws Exception {
        Thread plain = new Thread(UncaughtHandlers::fail, "plain");
        plain.start();
        plain.join();
        Thread handled = new Thread(UncaughtHandlers::fail, "handled");
        handled.setUncaughtExceptionHandler((thread, e) -> System.out.println(thread.getName() + ": " + e));
        handled.start();
        handled.join();
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> System.out.println("default: " + e));
        new Thread(UncaughtHandlers::fail).start();
    }
}
