package basics;

/** Dense, sparse and string switches, with fall-through. */
public class Switches {
    static int dense(int n) {
        int result = 0;
        switch (n) {
            case -1:
                result += 1;
            case 0:
                result += 10;
                break;
            case 2:
                return 200;
            default:
                result = -1;
        }
        return result;
    }

    static String sparse(int n) {
        return switch (n) {
            case Integer.MIN_VALUE -> "least";
            case 2, 1000 -> "listed";
            case Integer.MAX_VALUE -> "greatest";
            default -> "other";
        };
    }

    public static void main(String[] args) {
        for (int n : new int[] {Integer.MIN_VALUE, -2, -1, 0, 1, 2, 3, 1000, Integer.MAX_VALUE}) {
            System.out.println(dense(n));
            System.out.println(sparse(n));
        }
        for (String word : new String[] {"Aa", "BB", "C#"}) { // all have the same hash code
            switch (word) {
                case "Aa" -> System.out.println(1);
                case "BB" -> System.out.println(2);
                default -> System.out.println(0);
            }
        }
    }
}
