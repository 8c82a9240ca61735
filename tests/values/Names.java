import java.util.*;

/** Names that javac resolves through enclosing scopes. Each call of stop is a position at which the test evaluates some. */
public class Names {
    interface Limits { int MAXIMUM = 99; }
    static class Base implements Limits {
        static int baseCount = 3;
        int inherited = 4;
        private int hidden = -1;
        private int secret = 12;
    }
    enum Suit {
        CLUBS, HEARTS { };
        final int rank = ordinal() + 1;
    }
    record Point(int x, int y) { }
    static class Cache extends LinkedHashMap<String, Integer> {
        int limit = 2;
    }

    static int instanceCount = 5;
    int total = 7;
    int hidden = 8;
    int shadowed = 9;

    class Inner extends Base {
        int shadowed = 10;

        class Innermost {
            void add(int amount) {
                stop(); // inner
                total += amount + shadowed;
            }
        }
    }

    static class Nested {
        void run() {
            stop(); // nested
        }
    }

    static void stop() { }

    void capture(int offset, String name) {
        new Thread() {
            @Override public void run() {
                class Local {
                    void run() {
                        Runnable lambda = () -> {
                            stop(); // captured
                            total += offset + name.length();
                        };
                        lambda.run();
                    }
                }
                new Local().run();
            }
        }.run();
        Runnable lambda = () -> {
            stop(); // lambda
            instanceCount += offset;
        };
        lambda.run();
    }

    public static void main(String[] args) {
        Names names = new Names();
        names.new Inner().new Innermost().add(1);
        new Nested().run();
        names.capture(6, "Ada");

        List<Point> points = new ArrayList<>(Arrays.asList(new Point(1, 2), null));
        List<Integer> numbers = new LinkedList<>(List.of(1, 1000));
        Map<Object, Object> map = new HashMap<>(Map.of("1", "text", 1, "int", '1', "char", Suit.HEARTS, numbers,
                new Point(1, 2), "record"));
        Cache cache = new Cache();
        cache.put("pear", 11);
        Integer thousand = 1000;
        Optional<Suit> optional = Optional.of(Suit.CLUBS);
        Date date = new Date(-1);
        Suit suit = Suit.HEARTS; // values
        stop();
    }
}
