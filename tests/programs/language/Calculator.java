package language;

import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;

/** A recursive-descent parser that builds a tree of lambdas. */
public class Calculator {
    private final String text;
    private int at;

    Calculator(String text) {
        this.text = text;
    }

    boolean accept(char symbol) {
        boolean found = at < text.length() && text.charAt(at) == symbol;
        at += found ? 1 : 0;
        return found;
    }

    DoubleUnaryOperator sum() {
        DoubleUnaryOperator left = product();
        if (!accept('+')) {
            return left;
        }
        DoubleUnaryOperator right = sum();
        return x -> left.applyAsDouble(x) + right.applyAsDouble(x);
    }

    DoubleUnaryOperator product() {
        DoubleUnaryOperator left = atom();
        if (!accept('*')) {
            return left;
        }
        DoubleUnaryOperator right = product();
        return x -> left.applyAsDouble(x) * right.applyAsDouble(x);
    }

    DoubleUnaryOperator atom() {
        if (accept('(')) {
            DoubleUnaryOperator inner = sum();
            accept(')');
            return inner;
        }
        if (accept('x')) {
            return DoubleUnaryOperator.identity();
        }
        int digit = Character.digit(text.charAt(at++), 10);
        return x -> digit;
    }

    public static void main(String[] args) {
        DoubleUnaryOperator formula = new Calculator("(x+2)*x*3+1").sum();
        DoubleStream.of(0, 0.5, -4).map(formula).forEach(System.out::println);
    }
}
