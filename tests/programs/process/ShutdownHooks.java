// exit: 1
package process;

/** Hooks run after the last thread, even when main has failed. */
public class ShutdownHooks {
    public static void main(String[] args) {
        Runtime runtime = Runtime.getRuntime();
        Thread removed = new Thread(() -> System.out.println("unreachable"));
        runtime.addShutdownHook(removed);
        System.out.println(runtime.removeShutdownHook(removed));
        runtime.addShutdownHook(new Thread(() -> {
            try {
                runtime.addShutdownHook(removed);
            } catch (IllegalStateException e) {
                System.out.println(e);
            }
        }));
        throw new IllegalStateException("main fails");
    }
}
