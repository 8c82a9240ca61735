import java.math.BigDecimal;
import java.math.BigInteger;

public class Big {
    static int 𠮷数;
    int 𝑥 = 3;

    static void numbers() {
        BigInteger small = BigInteger.valueOf(-42), zero = BigInteger.valueOf(0);
        BigInteger wide = BigInteger.TWO.pow(200), huge = BigInteger.TEN.pow(5000).negate();
        BigDecimal price = new BigDecimal("19.90"), tiny = new BigDecimal("-0.000001"), tinier = new BigDecimal("1E-7");
        BigDecimal exact = new BigDecimal(0.1), round = new BigDecimal("1.2E+5");
        return;
    }

    static void longs() {
        long first = Long.MIN_VALUE;
        long[] wide = {Long.MIN_VALUE, -1, Long.MAX_VALUE, Long.MIN_VALUE + 1};
        long[][] rows = {{Long.MIN_VALUE, Long.MAX_VALUE}, {1, Long.MIN_VALUE}};
        wide[1] = first + 2;
        return;
    }

    static void names() {
        Big 𠮷 = new Big();
        𠮷数 = 𠮷.𝑥;
        return;
    }

    public static void main(String[] args) {
        numbers();
        longs();
        names();
    }
}
