// exit: 42
package process;

import java.util.concurrent.Semaphore;

/** System.exit runs hooks but no finally block, and stops other threads. */
public class ExitStatus {
    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        new Thread(() -> new Semaphore(0).acquireUninterruptibly()).start();
        try {
            System.exit(42);
        } finally {
            System.out.println("unreachable");
        }
    }
}
