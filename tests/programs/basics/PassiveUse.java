package basics;

/** What does and does not initialize a class or an interface. */
public class PassiveUse {
    static int say(String text) {
        System.out.println(text);
        return 1;
    }

    interface Plain {
        int VALUE = say("Plain");
    }

    interface WithDefault {
        int OTHER = say("WithDefault");

        default void method() {}
    }

    static class Parent {
        static int inherited = say("Parent");
    }

    static class Child extends Parent implements Plain, WithDefault {
        static final String CONSTANT = "constant";

        static {
            say("Child");
        }
    }

    public static void main(String[] args) {
        System.out.println(Child.CONSTANT);
        System.out.println(new Child[3].length);
        System.out.println(Child.class.getName());
        System.out.println(Child.inherited);
        new Child();
        System.out.println(Child.VALUE);
    }
}
