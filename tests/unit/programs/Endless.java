/** Never ends: in its own code or, given an argument, in one call of the library. */
public class Endless {
    public static void main(String[] args) {
        if (args.length > 0) {
            new java.util.Random(1).ints().sum();
        }
        for (long count = 0; ; count++) {
        }
    }
}
