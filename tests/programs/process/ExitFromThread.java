// exit: 255
package process;

/** Any thread can end the program, and the status is cut to a byte. */
public class ExitFromThread {
    public static void main(String[] args) throws Exception {
        System.out.println("waiting");
        new Thread(() -> System.exit(-1)).start();
        Thread.currentThread().join();
    }
}
