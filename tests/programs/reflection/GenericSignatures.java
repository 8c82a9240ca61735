package reflection;

import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;

/** Generic types survive erasure in signatures. */
public class GenericSignatures {
    abstract static class Token<T extends Collection<?> & Cloneable> {
        Map<String, ? super T[]> index;
        abstract <E extends Exception> List<T> load(Set<? extends Number> keys) throws E;
    }

    record Pair<A>(A first, List<int[]> second) {}

    public static void main(String[] args) throws Exception {
        System.out.println(Arrays.toString(Token.class.getTypeParameters()[0].getBounds()));
        System.out.println(Token.class.getDeclaredField("index").getGenericType());
        System.out.println(Token.class.getDeclaredMethod("load", Set.class).toGenericString());
        System.out.println(Properties.class.getGenericSuperclass());
        for (RecordComponent component : Pair.class.getRecordComponents()) {
            System.out.println(component + " " + component.getGenericType() + " " + component.getAccessor());
        }
        System.out.println(Arrays.toString(Pair.class.getDeclaredConstructors()[0].getParameters()));
    }
}
