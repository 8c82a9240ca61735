// flags: -ea
package process;

/** Assertions are enabled by -ea, except in the JDK. */
public class AssertionsOn {
    public static void main(String[] args) {
        try {
            assert args.length > 0 : "no arguments";
        } catch (AssertionError e) {
            System.out.println(e);
        }
        try {
            assert args == null;
        } catch (AssertionError e) {
            System.out.println(e);
        }
        System.out.println(AssertionsOn.class.desiredAssertionStatus() + " "
                + String.class.desiredAssertionStatus());
    }
}
