package language;

import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;

/** Lambdas that capture locals, fields and each other. */
public class Lambdas {
    int base = 100;

    IntUnaryOperator adder(long wide, double factor) {
        return n -> (int) (base + wide + n * factor);
    }

    static Runnable constant() {
        return () -> System.out.println("captures nothing");
    }

    public static void main(String[] args) {
        System.out.println(new Lambdas().adder(20, 1.5).applyAsInt(2));
        Function<Integer, Function<Integer, Integer>> times = a -> b -> a * b;
        System.out.println(
                times.apply(6).andThen(n -> n + 1).compose((String text) -> text.length()).apply("seven!!"));
        Predicate<String> empty = String::isEmpty;
        System.out.println(empty.negate().and(text -> text.startsWith("j")).test("jvm"));
        System.out.println(constant() == constant());
        constant().run();
        System.out.println(constant().getClass().isHidden() + " " + constant().getClass().isSynthetic());
    }
}
