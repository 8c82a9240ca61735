// jdk: 21
package modern;

/** Nested record patterns over a sealed hierarchy. */
public class RecordPatterns {
    sealed interface Expression {}

    record Constant(int value) implements Expression {}

    record Add(Expression left, Expression right) implements Expression {}

    record Negate(Expression operand) implements Expression {}

    static int evaluate(Expression expression) {
        return switch (expression) {
            case Constant(int value) -> value;
            case Add(var left, var right) -> evaluate(left) + evaluate(right);
            case Negate(Negate(var inner)) -> evaluate(inner);
            case Negate(var operand) -> -evaluate(operand);
        };
    }

    public static void main(String[] args) {
        System.out.println(
                evaluate(new Add(new Negate(new Negate(new Constant(5))), new Negate(new Constant(2)))));
        try {
            evaluate(null);
        } catch (NullPointerException e) {
            System.out.println(e);
        }
    }
}
