/**
 * Prints the milliseconds that JDI takes from a launch to its first stop: for a debugger's first launch, and for its
 * fifth. The debugger's own start is left out. The argument is the class path.
 */
public class FirstStop {
    static class Hello {
        public static void main(String[] args) {
            System.out.println("Hello");
        }
    }

    public static void main(String[] args) throws Exception {
        long[] times = new long[5];
        for (int i = 0; i < times.length; i++) {
            long start = System.nanoTime();
            CompareSteps.stepped(args[0], Hello.class.getName());
            times[i] = (CompareSteps.firstStop - start) / 1_000_000;
        }
        System.out.println(times[0] + " " + times[times.length - 1]);
    }
}
