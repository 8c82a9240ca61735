package loading;

import java.lang.ref.WeakReference;

/** The string table takes the object that it is given, and holds it weakly. */
public class Interned {
    static String build(String first, String second) {
        return new StringBuilder(first).append(second).toString();
    }

    public static void main(String[] args) {
        String fresh = build("fr", "esh one");
        System.out.println(fresh.intern() == fresh);
        System.out.println("fresh one" == fresh);

        WeakReference<String> dropped = new WeakReference<>(build("drop", "ped").intern());
        System.gc();
        System.out.println(dropped.get());
        String again = build("drop", "ped");
        System.out.println(again.intern() == again);
    }
}
