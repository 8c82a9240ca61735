// jdk: 25
package modern;

/** A constructor can check and set fields before it calls super. */
public class EarlyConstruction {
    static class Base {
        Base() {
            System.out.println(this);
        }
    }

    static class Positive extends Base {
        final int value;

        Positive(int value) {
            if (value <= 0) {
                throw new IllegalArgumentException("not positive");
            }
            this.value = value;
            super();
        }

        @Override
        public String toString() {
            return "value " + value;
        }
    }

    public static void main(String[] args) {
        var _ = new Positive(3);
        try {
            new Positive(0);
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
    }
}
