package basics;

/** The most specific default method wins, and a class wins over any. */
public class DefaultMethods {
    interface Top {
        default String name() {
            return hidden();
        }

        private String hidden() {
            return "top";
        }

        static String helper() {
            return "static";
        }
    }

    interface Left extends Top {
        @Override
        default String name() {
            return "left";
        }
    }

    interface Right extends Top {}

    static class Base {
        public String name() {
            return "base";
        }
    }

    static class Diamond implements Right, Left {}

    static class Inherits extends Base implements Left {}

    static class Chooses implements Right {
        @Override
        public String name() {
            return Right.super.name().toUpperCase();
        }
    }

    public static void main(String[] args) {
        for (Top top : new Top[] {new Diamond(), new Inherits(), new Chooses(), new Right() {}}) {
            System.out.println(top.name());
            System.out.println(top.equals(top));
        }
        System.out.println(new Diamond().name());
        System.out.println(Top.helper());
    }
}
