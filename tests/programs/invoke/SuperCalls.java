package invoke;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** A special handle calls the overridden method, and a hot handle stays right. */
public class SuperCalls {
    static class Parent {
        public String name() {
            return "parent";
        }
    }

    static class Child extends Parent {
        static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

        @Override
        public String name() {
            return "child";
        }
    }

    public static void main(String[] args) throws Throwable {
        MethodType type = MethodType.methodType(String.class);
        MethodHandle special = Child.LOOKUP.findSpecial(Parent.class, "name", type, Child.class);
        MethodHandle virtual = Child.LOOKUP.findVirtual(Parent.class, "name", type).bindTo(new Child());
        System.out.println(special.invoke(new Child()));
        int letters = 0;
        for (int i = 0; i < 300; i++) {
            letters += ((String) virtual.invokeExact()).length();
        }
        System.out.println(letters);
    }
}
