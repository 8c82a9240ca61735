package loading;

/** Class.forName rejects a malformed name without calling the loader. */
public class InvalidNames {
    public static void main(String[] args) {
        ClassLoader loader = new ClassLoader() {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                throw new ClassNotFoundException("the loader was asked for " + name);
            }
        };
        String[] names = {"", ".", "a.", ".a", "a..b", "a.b[]", "a.b;", "La.b;", "a/b", "a/b.c", "a b", "1", "<a>", "int",
                          "[", "[V", "[I", "[II", "[X", "[L", "[L;", "[La", "[La.b;", "[La.b;;", "[La..b;", "[L.a;",
                          "[La.;", "[L[I;", "[La[;", "[La/b;", "[a.b", "[".repeat(256) + "La.b;", "a\0b"};
        for (String name : names) {
            try {
                System.out.println(name + ": " + Class.forName(name, false, loader));
            } catch (ClassNotFoundException exception) {
                System.out.println(name + ": " + exception.getMessage());
            }
        }
    }
}
