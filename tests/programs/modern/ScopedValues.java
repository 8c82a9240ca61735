// jdk: 25
package modern;

import java.util.NoSuchElementException;

/** A scoped value is bound for the length of a call. */
public class ScopedValues {
    static final ScopedValue<String> USER = ScopedValue.newInstance();

    static void show() {
        System.out.println(USER.orElse("nobody"));
    }

    public static void main(String[] args) {
        ScopedValue.where(USER, "guest").run(() -> {
            show();
            ScopedValue.where(USER, "admin").run(ScopedValues::show);
            System.gc();
            show();
        });
        show();
        try {
            USER.get();
        } catch (NoSuchElementException e) {
            System.out.println(e);
        }
    }
}
