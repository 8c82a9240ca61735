package loading;

import java.util.ServiceLoader;

/** ServiceLoader finds the providers that META-INF/services names. */
public class Services {
    public interface Greeter {
        String greet();
    }

    public static class English implements Greeter {
        @Override
        public String greet() {
            return "hello";
        }
    }

    public static class French implements Greeter {
        @Override
        public String greet() {
            return "bonjour";
        }
    }

    public static void main(String[] args) {
        for (Greeter greeter : ServiceLoader.load(Greeter.class)) {
            System.out.println(greeter.greet());
        }
    }
}
