/** Waits for input in the middle of a step. */
public class Echo {
    public static void main(String[] args) throws Exception {
        System.out.println(System.in.read());
    }
}
