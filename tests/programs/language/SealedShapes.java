package language;

import java.util.Arrays;

/** Sealed types, instanceof patterns and text blocks. */
public class SealedShapes {
    sealed interface Shape permits Circle, Square {}

    record Circle(double radius) implements Shape {}

    record Square(double side) implements Shape {}

    static double area(Shape shape) {
        if (shape instanceof Circle circle && circle.radius() > 0) {
            return Math.PI * circle.radius() * circle.radius();
        }
        return shape instanceof Square square ? square.side() * square.side() : 0;
    }

    public static void main(String[] args) {
        String report = """
                circle: %.3f
                square: %.3f
                """;
        System.out.print(report.formatted(area(new Circle(2)), area(new Square(3))));
        System.out.println(Shape.class.isSealed() + " "
                + Arrays.toString(Shape.class.getPermittedSubclasses()));
    }
}
