package invoke;

import java.lang.invoke.CallSite;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.VolatileCallSite;
import java.util.List;
import java.util.function.Function;

/** Call sites that change their target, and the metafactory called by hand. */
public class CallSites {
    static String shout(String text) {
        return text.toUpperCase();
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Throwable {
        for (CallSite site : List.of(new MutableCallSite(MethodHandles.constant(int.class, 1)),
                new VolatileCallSite(MethodHandles.constant(int.class, 2)))) {
            MethodHandle invoker = site.dynamicInvoker();
            System.out.println((int) invoker.invokeExact());
            site.setTarget(MethodHandles.constant(int.class, 3));
            System.out.println((int) invoker.invokeExact());
        }
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodType type = MethodType.methodType(String.class, String.class);
        CallSite factory = LambdaMetafactory.metafactory(lookup, "apply",
                MethodType.methodType(Function.class),
                type.erase(), lookup.findStatic(CallSites.class, "shout", type), type);
        System.out.println(((Function<String, String>) factory.getTarget().invokeExact()).apply("linked"));
    }
}
