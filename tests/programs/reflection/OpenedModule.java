// flags: --add-opens=java.base/java.util=ALL-UNNAMED
package reflection;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/** A package of the JDK that is opened on the command line can be looked into. */
public class OpenedModule {
    public static void main(String[] args) throws Exception {
        Field elements = ArrayList.class.getDeclaredField("elementData");
        elements.setAccessible(true);
        List<Integer> list = new ArrayList<>();
        for (int i = 0; i < 17; i++) {
            System.out.println(((Object[]) elements.get(list)).length);
            list.add(i);
        }
    }
}
