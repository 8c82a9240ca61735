package language;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** Each kind of method reference, with boxing and widening on the way. */
public class MethodReferences {
    static long twice(long n) {
        return 2 * n;
    }

    private String own() {
        return "private";
    }

    @Override
    public String toString() {
        Supplier<Boolean> inherited = () -> super.equals(this);
        return "same: " + inherited.get();
    }

    public static void main(String[] args) {
        Function<Integer, Long> unbound = MethodReferences::twice;
        Supplier<String> bound = new MethodReferences()::own;
        BiFunction<String, Integer, Character> letter = String::charAt;
        ToIntFunction<List<?>> size = List::size;
        Supplier<Object> make = MethodReferences::new;
        IntFunction<int[]> array = int[]::new;
        BiFunction<String, String, List<String>> varargs = Arrays::asList;
        System.out.println(unbound.apply(21) + " " + bound.get() + " " + letter.apply("abc", 1));
        System.out.println(size.applyAsInt(varargs.apply("x", "y")) + " " + make.get() + " "
                + array.apply(3).length);
    }
}
