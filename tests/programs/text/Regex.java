package text;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Groups, replacement, look-around and errors in regular expressions. */
public class Regex {
    public static void main(String[] args) {
        Matcher dates = Pattern.compile("(?<year>\\d{4})-(\\d\\d)-(\\d\\d)")
                .matcher("from 1995-05-23 to 2021-09-14");
        while (dates.find()) {
            System.out.println(dates.group("year") + " " + dates.group(3) + " at " + dates.start());
        }
        System.out.println(dates.replaceAll("$3/$2/${year}"));
        System.out.println(Arrays.toString("splitCamelCase".split("(?=\\p{Lu})")));
        System.out.println("abab".matches("(a.)\\1") + " " + "汉字".matches("\\p{IsHan}+") + " "
                + "JAVA".matches("(?i)j.*?a"));
        System.out.println(Pattern.compile("\\b\\w").matcher("one two")
                .replaceAll(match -> match.group().toUpperCase()));
        try {
            Pattern.compile("a(b");
        } catch (PatternSyntaxException e) {
            System.out.println(e);
        }
    }
}
