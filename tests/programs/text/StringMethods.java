package text;

import java.util.List;

/** The everyday methods of String, on Latin-1 and on wider text. */
public class StringMethods {
    public static void main(String[] args) {
        for (String text : List.of("  The quick brown fox, café  ", " 深入理解 Java 虚拟机, o ", "")) {
            System.out.println(text.length() + " " + text.hashCode() + " " + text.isBlank());
            System.out.println(text.strip().toUpperCase() + "|" + text.trim().toLowerCase() + "|"
                    + text.replace('o', '零'));
            System.out.println(text.indexOf('o') + " " + text.lastIndexOf("o") + " " + text.indexOf("虚拟")
                    + " " + text.indexOf(""));
            System.out.println(text.indexOf("own", -5) + " " + text.indexOf('o', 99) + " "
                    + text.indexOf(0x1F600));
            System.out.println(text.compareTo("  The") + " " + text.compareToIgnoreCase(" 深") + " "
                    + text.endsWith(" "));
            System.out.println(String.join("/", text.split(" ")) + text.repeat(2).replace("  ", "_"));
            System.out.println(text.equals(new String(text.toCharArray())) + " "
                    + text.regionMatches(true, 2, "THE", 0, 3));
        }
    }
}
