package text;

import java.text.DecimalFormat;
import java.text.MessageFormat;
import java.text.NumberFormat;
import java.util.Locale;

/** DecimalFormat and MessageFormat. */
public class NumberFormats {
    public static void main(String[] args) throws Exception {
        System.out.println(new DecimalFormat("#,##0.00").format(1234567.895));
        System.out.println(new DecimalFormat("0.###E0").format(0.00012345));
        System.out.println(NumberFormat.getPercentInstance(Locale.US).format(0.256));
        System.out.println(NumberFormat.getInstance(Locale.US).parse("1,234.5 apples"));
        System.out.println(
                MessageFormat.format("{0} has {1,choice,0#no files|1#one file|1<{1} files}", "disk", 1200));
    }
}
