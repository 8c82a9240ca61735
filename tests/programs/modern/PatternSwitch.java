// jdk: 21
package modern;

/** Type patterns, guards, null and enum constants in switches. */
public class PatternSwitch {
    enum Size { SMALL, LARGE }

    static String describe(Object object) {
        return switch (object) {
            case null -> "null";
            case Integer n when n > 9 -> "big " + n;
            case Integer n -> "digit " + n;
            case Size.SMALL -> "small";
            case CharSequence text -> "text of " + text.length();
            case int[] numbers -> "array of " + numbers.length;
            default -> "other";
        };
    }

    static int weigh(Size size) {
        return switch (size) {
            case SMALL -> 1;
            case Size other -> other.name().length();
        };
    }

    public static void main(String[] args) {
        for (Object object : new Object[] {null, 42, 7, Size.SMALL, Size.LARGE, "abc", new int[2], 1.0}) {
            System.out.println(describe(object));
        }
        System.out.println(weigh(Size.SMALL) + " " + weigh(Size.LARGE));
    }
}
