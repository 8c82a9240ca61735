package numbers;

import java.math.BigInteger;
import java.util.Arrays;

/** Factorials, powers and primes beyond a long. */
public class BigIntegers {
    public static void main(String[] args) {
        BigInteger factorial = BigInteger.ONE;
        for (int i = 2; i <= 60; i++) {
            factorial = factorial.multiply(BigInteger.valueOf(i));
        }
        BigInteger prime = BigInteger.TWO.pow(127).subtract(BigInteger.ONE);
        System.out.println(factorial + " " + factorial.bitLength() + " " + factorial.sqrt());
        System.out.println(Arrays.toString(factorial.negate().divideAndRemainder(prime)));
        System.out.println(factorial.modPow(BigInteger.valueOf(65537), prime) + " "
                + factorial.modInverse(prime));
        System.out.println(prime.shiftLeft(3).xor(factorial).toString(36) + " " + prime.doubleValue());
        try {
            prime.longValueExact();
        } catch (ArithmeticException e) {
            System.out.println(e);
        }
    }
}
