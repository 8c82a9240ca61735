package loading;

import java.util.List;

/** The three built-in loaders, and what each of them loads. */
public class Delegation {
    static class Lazy {
        static {
            System.out.println("Lazy is initialized");
        }
    }

    public static void main(String[] args) throws Exception {
        ClassLoader application = Delegation.class.getClassLoader();
        for (ClassLoader loader = application; loader != null; loader = loader.getParent()) {
            System.out.println(loader.getName() + " " + loader.getClass().getName());
        }
        System.out.println(String.class.getClassLoader() + " "
                + (Delegation[].class.getClassLoader() == application));
        System.out.println(
                Thread.currentThread().getContextClassLoader() == ClassLoader.getSystemClassLoader());
        System.out.println(application.loadClass("loading.Delegation$Lazy"));
        System.out.println(Class.forName("[Lloading.Delegation$Lazy;"));
        System.out.println(Class.forName("loading.Delegation$Lazy"));
        for (String name : List.of("no.Such", "java/lang/String", "int", "[Lno.Such;", "")) {
            try {
                Class.forName(name);
            } catch (ClassNotFoundException e) {
                System.out.println(e);
            }
        }
    }
}
