// flags: -ea:process... -da:process.AssertionsByName$Quiet
package process;

/** The option for a class overrides the one for its package. */
public class AssertionsByName {
    static class Quiet {}

    public static void main(String[] args) {
        System.out.println(AssertionsByName.class.desiredAssertionStatus() + " "
                + Quiet.class.desiredAssertionStatus());
    }
}
