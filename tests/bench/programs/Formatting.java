import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** String.format, regular expressions and BigDecimal. */
public class Formatting {
    static final int ROUNDS = 14000;

    public static void main(String[] args) {
        Pattern amount = Pattern.compile("(\\w+) +(\\d+\\.\\d\\d)$");
        BigDecimal total = BigDecimal.ZERO;
        for (int round = 0; round < ROUNDS; round++) {
            Matcher matcher = amount.matcher(
                    String.format("%05d %-8s %10.2f", round, "item" + round % 7, round * 1.37));
            if (matcher.find()) {
                total = total.add(new BigDecimal(matcher.group(2)));
            }
        }
        System.out.println(total);
    }
}
