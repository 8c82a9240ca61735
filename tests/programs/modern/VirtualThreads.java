// jdk: 21
package modern;

import java.time.Duration;

/** A virtual thread sleeps, is interrupted and is joined. */
public class VirtualThreads {
    public static void main(String[] args) throws Exception {
        Thread sleeper = Thread.ofVirtual().name("sleeper").start(() -> {
            Thread self = Thread.currentThread();
            System.out.println(self.getName() + " " + self.isVirtual() + " " + self.isDaemon());
            Thread.yield();
            try {
                Thread.sleep(Duration.ofMinutes(1));
            } catch (InterruptedException e) {
                System.out.println(e.getClass().getName());
            }
        });
        sleeper.interrupt();
        sleeper.join();
        System.out.println(sleeper.getState() + " " + Thread.currentThread().isVirtual());
    }
}
