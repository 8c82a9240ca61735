package invoke;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** Method handles built from other method handles. */
public class Combinators {
    static int divide(int a, int b) {
        return a / b;
    }

    static boolean isSmall(int n) {
        return n < 10;
    }

    static MethodHandle find(String name, Class<?> result, Class<?>... parameters) throws Exception {
        return MethodHandles.lookup()
                .findStatic(Combinators.class, name, MethodType.methodType(result, parameters));
    }

    public static void main(String[] args) throws Throwable {
        MethodHandle divide = find("divide", int.class, int.class, int.class);
        MethodHandle halve = MethodHandles.insertArguments(divide, 1, 2);
        MethodHandle small = find("isSmall", boolean.class, int.class);
        System.out.println(MethodHandles.permuteArguments(divide, divide.type(), 1, 0).invoke(3, 12));
        System.out.println(MethodHandles.filterArguments(divide, 0, halve, halve).invoke(100, 10));
        System.out.println(
                MethodHandles.guardWithTest(small, MethodHandles.identity(int.class), halve).invoke(50));
        System.out.println(divide.asSpreader(int[].class, 2).invoke(new int[] {9, 3}));
        MethodHandle fallback = MethodHandles.dropArguments(MethodHandles.constant(int.class, -1), 0,
                ArithmeticException.class);
        System.out.println(
                MethodHandles.catchException(divide, ArithmeticException.class, fallback).invoke(1, 0));
    }
}
