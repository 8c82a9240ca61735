package text;

import java.time.DayOfWeek;
import java.time.format.TextStyle;
import java.util.Locale;

/** Formats from the JDK's locale data module. */
public class Locales {
    public static void main(String[] args) {
        System.out.println(String.format(Locale.GERMANY, "%,.2f", 1234.5));
        System.out.println(DayOfWeek.MONDAY.getDisplayName(TextStyle.FULL, Locale.CHINA));
        System.out.println("title".toUpperCase(Locale.forLanguageTag("tr")));
    }
}
