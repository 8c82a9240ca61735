import java.io.InputStream;

public class Loading {
    static class Animal {
        static int born;

        String speak() {
            return "...";
        }
    }

    static class Dog extends Animal {
        static final int LEGS = 4;
        static int tricks = 7;
        int age;

        @Override
        String speak() {
            try {
                return "woof";
            } catch (IllegalStateException e) {
                return null;
            }
        }
    }

    public static class Plugin {}

    static class Own extends ClassLoader {
        Own(ClassLoader parent) {
            super(parent);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try (InputStream in = Loading.class.getResourceAsStream("Loading$Plugin.class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (java.io.IOException e) {
                throw new ClassNotFoundException(name);
            }
        }
    }

    static void reflect() throws Exception {
        Plugin.class.getConstructor().newInstance();
        new Own(null).loadClass("Loading$Plugin");
        try {
            new Own(Loading.class.getClassLoader()).loadClass("java.lang.Mine");
        } catch (SecurityException e) {
            return;
        }
    }

    public static void main(String[] args) throws Exception {
        Dog dog = new Dog();
        String said = ((Animal) dog).speak();
        String copy = new String(said);
        reflect();
        System.gc();
    }
}
