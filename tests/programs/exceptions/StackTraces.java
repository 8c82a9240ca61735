package exceptions;

import java.util.Arrays;
import java.util.Optional;

/** Frames, lines, causes and folded common frames. */
public class StackTraces {
    StackTraces() {
        load("settings");
    }

    static void load(String name) {
        try {
            Optional.of(name).ifPresent(StackTraces::parse);
        } catch (NumberFormatException e) {
            throw new IllegalStateException("cannot load " + name, e);
        }
    }

    static void parse(String text) {
        Integer.parseInt(text);
    }

    public static void main(String[] args) {
        Runnable start = () -> new StackTraces();
        try {
            start.run();
        } catch (IllegalStateException e) {
            e.printStackTrace(System.out);
        }
        System.out.println(Arrays.toString(Thread.currentThread().getStackTrace()));
    }
}
