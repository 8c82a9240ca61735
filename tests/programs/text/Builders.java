package text;

import java.util.StringJoiner;

/** StringBuilder, StringBuffer and StringJoiner. */
public class Builders {
    public static void main(String[] args) {
        StringBuilder builder = new StringBuilder();
        builder.append(Integer.MIN_VALUE).append(' ').append(Long.MIN_VALUE).append(2.5f)
                .append((Object) null);
        System.out.println(builder + " " + builder.capacity());
        builder.insert(3, "宽").replace(0, 2, "<>").deleteCharAt(5).appendCodePoint(0x1F600).setCharAt(0, '[');
        System.out.println(builder.reverse());
        builder.setLength(4);
        System.out.println(builder.append(builder).indexOf("ll"));
        System.out.println(new StringBuffer("sync").append(true).insert(0, 1.0).reverse());
        System.out.println(new StringJoiner(", ", "{", "}").add("a").add("b"));
    }
}
