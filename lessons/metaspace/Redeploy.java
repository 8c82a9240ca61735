public class Redeploy extends ClassLoader {
    static Class<?>[] kept = new Class<?>[3000];

    public static void main(String[] args) throws Exception {
        byte[] b = getSystemResourceAsStream("App.class").readAllBytes();
        boolean leak = !Boolean.getBoolean("tidy");
        try {
            for (int i = 0; i < kept.length; i++)
                kept[leak ? i : 0] = new Redeploy().define(b);
            System.out.println("done");
        } catch (OutOfMemoryError error) {
            System.out.println(error.getMessage());
        }
    }

    Class<?> define(byte[] b) { return defineClass("App", b, 0, b.length); }
}

class App {}
