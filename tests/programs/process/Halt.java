// exit: 7
package process;

/** Runtime.halt runs no hooks. */
public class Halt {
    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("unreachable")));
        System.out.println("halting");
        Runtime.getRuntime().halt(7);
    }
}
