import java.math.BigInteger;
import java.security.MessageDigest;

/** Shifts and wide multiplication in the library: SHA-256 and BigInteger. */
public class Hashing {
    static final int ROUNDS = 290;

    public static void main(String[] args) throws Exception {
        MessageDigest sha = MessageDigest.getInstance("SHA-256");
        BigInteger modulus = BigInteger.TWO.pow(521).subtract(BigInteger.ONE);
        BigInteger value = BigInteger.TEN;
        for (int round = 0; round < ROUNDS; round++) {
            for (int i = 0; i < 100; i++) {
                sha.update(value.toByteArray());
            }
            value = new BigInteger(1, sha.digest()).modPow(BigInteger.valueOf(Long.MAX_VALUE), modulus);
        }
        System.out.println(value.longValue());
    }
}
