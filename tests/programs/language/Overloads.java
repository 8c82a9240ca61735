package language;

import java.io.Serializable;

/** The compiler's order of preference among overloads. */
public class Overloads {
    static void say(long value) {
        System.out.println("long");
    }

    static void say(Character value) {
        System.out.println("Character");
    }

    static void say(Serializable value) {
        System.out.println("Serializable");
    }

    static void say(Object value) {
        System.out.println("Object");
    }

    static void say(char... values) {
        System.out.println("char...");
    }

    public static void main(String[] args) {
        say('a');
        say(Character.valueOf('a'));
        say(1.0);
        say(new Object());
        say('a', 'b');
    }
}
