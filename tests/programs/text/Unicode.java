package text;

import java.text.Normalizer;

/** Code points, character classes and normalization. */
public class Unicode {
    public static void main(String[] args) {
        String text = "aß中😀٣";
        System.out.println(text.length() + " " + text.codePointCount(0, text.length()) + " "
                + text.toUpperCase());
        text.codePoints().forEach(c -> System.out.println(
                c + " " + Character.getType(c) + " " + Character.isLetter(c) + " "
                        + Character.UnicodeScript.of(c)));
        System.out.println(Character.getNumericValue('٣'));
        System.out.println(Normalizer.normalize("é", Normalizer.Form.NFD).length());
        System.out.println("a\\tb".translateEscapes().indent(2));
    }
}
