package language;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.function.IntBinaryOperator;

/** Enums with bodies, in switches, sets and maps. */
public class Enums {
    enum Operation implements IntBinaryOperator {
        PLUS {
            @Override
            public int applyAsInt(int a, int b) {
                return a + b;
            }
        },

        TIMES {
            @Override
            public int applyAsInt(int a, int b) {
                return a * b;
            }
        }
    }

    public static void main(String[] args) {
        Map<Operation, Integer> results = new EnumMap<>(Operation.class);
        for (Operation operation : Operation.values()) {
            results.put(operation, operation.applyAsInt(6, 7));
            switch (operation) {
                case PLUS -> System.out.println("+");
                case TIMES -> System.out.println("*");
            }
        }
        System.out.println(results + " " + EnumSet.complementOf(EnumSet.of(Operation.valueOf("PLUS"))));
        System.out.println(Operation.TIMES.getClass() + " " + Operation.TIMES.getDeclaringClass());
        try {
            Operation.valueOf("MINUS");
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
    }
}
