package loading;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.IntSupplier;

/** A hidden class has no name to be found by, and can join a nest. */
public class HiddenClasses {
    private static int secret = 42;

    static class Template implements IntSupplier {
        @Override
        public int getAsInt() {
            return secret;
        }
    }

    public static void main(String[] args) throws Throwable {
        byte[] bytes = HiddenClasses.class.getResourceAsStream("HiddenClasses$Template.class").readAllBytes();
        MethodHandles.Lookup lookup = MethodHandles.lookup()
                .defineHiddenClass(bytes, true, MethodHandles.Lookup.ClassOption.NESTMATE);
        Class<?> hidden = lookup.lookupClass();
        System.out.println(hidden.isHidden() + " " + hidden.getNestHost() + " "
                + hidden.getName().split("/")[0]);
        IntSupplier supplier = (IntSupplier) lookup.findConstructor(hidden,
                MethodType.methodType(void.class)).invoke();
        System.out.println(supplier.getAsInt());
        try {
            Class.forName(hidden.getName());
        } catch (ClassNotFoundException e) {
            System.out.println(e.getClass().getName());
        }
        try {
            System.out.println(hidden.getDeclaringClass());
        } catch (IncompatibleClassChangeError e) {
            System.out.println("its outer class does not know it");
        }
    }
}
