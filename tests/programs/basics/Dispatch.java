package basics;

/** Overriding is decided at run time; overloading and static calls by the compiler. */
public class Dispatch {
    abstract static class Human {
        static String kind() {
            return "human";
        }

        abstract String greet();

        private String secret() {
            return "human secret";
        }

        Human self() {
            return this;
        }
    }

    static class Man extends Human {
        static String kind() {
            return "man";
        }

        @Override
        String greet() {
            return "man says hello";
        }

        String secret() {
            return "man secret";
        }

        @Override
        Man self() {
            System.out.println("covariant");
            return this;
        }
    }

    static class Boy extends Man {
        @Override
        String greet() {
            return super.greet().concat(" shyly");
        }
    }

    static String describe(Human human) {
        return "Human";
    }

    static String describe(Man man) {
        return "Man";
    }

    public static void main(String[] args) {
        for (Human human : new Human[] {new Man(), new Boy()}) {
            System.out.println(human.self().greet());
            System.out.println(human.secret());
            System.out.println(describe(human));
            System.out.println(describe((Man) human));
        }
        System.out.println(Boy.kind());
    }
}
