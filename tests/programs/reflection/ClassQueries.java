package reflection;

import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** What a Class says about each kind of type. */
public class ClassQueries {
    protected static final class Member {}
    enum Colour { RED }

    public static void main(String[] args) {
        class Local {}
        Class<?>[] types = {
            int.class, void.class, long[][].class, Member[].class, Object.class, List.class, Map.Entry.class,
            Member.class, Local.class, new Object() {}.getClass(), Colour.class, Override.class
        };
        for (Class<?> type : types) {
            System.out.println(type.toGenericString() + " | " + type.getSimpleName() + " | "
                    + type.getCanonicalName());
            System.out.println(Arrays.asList(type.getModifiers(), type.getSuperclass(),
                    type.getComponentType(), type.getModule().getName()));
            System.out.println(
                    Arrays.asList(type.getDeclaringClass(), type.getEnclosingMethod(), type.getNestHost()));
            System.out.println(Arrays.asList(type.isPrimitive(), type.isInterface(), type.isEnum(),
                    Object.class.isAssignableFrom(type)));
            System.out.println(Arrays.toString(type.getInterfaces()) + " " + type.descriptorString());
        }
    }
}
