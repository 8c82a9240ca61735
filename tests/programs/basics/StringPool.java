package basics;

/** Literals are interned, and computed strings are not. */
public class StringPool {
    public static void main(String[] args) {
        String literal = "jvm" + "scope";
        String built = new StringBuilder("jvm").append("scope").toString();
        System.out.println(literal == "jvmscope");
        System.out.println(literal == built);
        System.out.println(literal == built.intern());
        String fresh = new StringBuilder("计算机").append("软件").toString();
        System.out.println(fresh.intern() == fresh);
        System.out.println(fresh == "计算机软件");
        System.out.println("nul\0 and \uD83D\uDE00".length());
    }
}
