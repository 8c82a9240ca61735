package numbers;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.EnumSet;

/** Exact money, scales and rounding modes. */
public class BigDecimals {
    public static void main(String[] args) {
        System.out.println(new BigDecimal(0.1) + " " + new BigDecimal("0.1").add(new BigDecimal("0.2")));
        BigDecimal balance = new BigDecimal("1000.00").multiply(new BigDecimal("1.035").pow(10));
        for (RoundingMode mode : EnumSet.range(RoundingMode.UP, RoundingMode.HALF_EVEN)) {
            System.out.println(mode + " " + balance.setScale(2, mode) + " "
                    + new BigDecimal("-2.5").setScale(0, mode));
        }
        System.out.println(BigDecimal.valueOf(2).sqrt(MathContext.DECIMAL128));
        System.out.println(new BigDecimal("1200.00").stripTrailingZeros());
        try {
            BigDecimal.ONE.divide(BigDecimal.valueOf(3));
        } catch (ArithmeticException e) {
            System.out.println(e);
        }
    }
}
