/** Exceptions that pass finally clauses, some of which throw one of another class. Only the arithmetic ones are caught. */
public class Rethrow {
    static void descend(String plan, RuntimeException first) {
        try {
            if (plan.isEmpty()) {
                throw first;
            }
            descend(plan.substring(1), first);
        } finally {
            if (plan.startsWith("A")) {
                throw new ArithmeticException();
            }
            if (plan.startsWith("N")) {
                throw new NullPointerException();
            }
        }
    }

    static void attempt(String plan, RuntimeException first) {
        try {
            descend(plan, first);
        } catch (ArithmeticException e) {
            return;
        }
    }

    public static void main(String[] args) {
        attempt("-", new ArithmeticException());
        attempt("-N-A", new NullPointerException());
    }
}
