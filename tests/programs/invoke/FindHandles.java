package invoke;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;

/** Method handles of every kind of member. */
public class FindHandles {
    static int counter;
    private double weight = 1.5;

    private String describe(long n) {
        return weight + "/" + n;
    }

    @Override
    public String toString() {
        return "FindHandles";
    }

    public static void main(String[] args) throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        Class<FindHandles> self = FindHandles.class;
        FindHandles object = (FindHandles) lookup.findConstructor(self, MethodType.methodType(void.class))
                .invokeExact();
        lookup.findSetter(self, "weight", double.class).invokeExact(object, 2.5);
        System.out.println((double) lookup.findGetter(self, "weight", double.class).invokeExact(object));
        lookup.findStaticSetter(self, "counter", int.class).invoke(7);
        System.out.println(lookup.findStaticGetter(self, "counter", int.class).invoke());
        MethodHandle describe =
                lookup.findVirtual(self, "describe", MethodType.methodType(String.class, long.class));
        System.out.println(describe + " " + describe.invoke(object, 3) + " " + lookup.revealDirect(describe));
        System.out.println(lookup.findVirtual(Object.class, "toString", MethodType.methodType(String.class))
                .invoke(object));
        System.out.println(lookup.findVirtual(List.class, "size", MethodType.methodType(int.class))
                .invoke(List.of(1, 2)));
        System.out.println(lookup.unreflect(Math.class.getMethod("max", long.class, long.class))
                .invokeWithArguments(3, 4));
    }
}
