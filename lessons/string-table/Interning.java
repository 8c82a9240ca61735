import java.util.ArrayList;

public class Interning {
    public static void main(String[] args) {
        String a = "hi", b = "hi";
        String c = new String("hi");
        String built = new StringBuilder("in").append("side").toString();
        String pooled = built.intern();
        System.out.println(pooled == built);
    }

    static void flood() {
        ArrayList<String> kept = new ArrayList<>();
        for (int i = 0;; i++)
            kept.add(String.valueOf(i).repeat(900).intern());
    }
}
