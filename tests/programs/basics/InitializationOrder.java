package basics;

/** Static and instance initializers run from the parent down, in the order of the text. */
public class InitializationOrder {
    static int say(String text) {
        System.out.println(text);
        return 1;
    }

    static class Parent {
        static int first = say("parent static field");
        int field = say("parent field");

        static {
            say("parent static block");
        }

        Parent() {
            show();
        }

        void show() {}
    }

    static class Child extends Parent {
        static Child early = new Child();
        static int count = 5;
        int money = say("child field") + 3;

        @Override
        void show() {
            System.out.println(money);
            System.out.println(count);
        }
    }

    public static void main(String[] args) {
        say("main");
        new Child().show();
    }
}
