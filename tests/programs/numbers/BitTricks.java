package numbers;

import java.util.Arrays;

/** The bit operations of Integer and Long, and the bits of floats. */
public class BitTricks {
    public static void main(String[] args) {
        for (long n : new long[] {0, 1, -1, 0x12345678_9ABCDEF0L, Long.MIN_VALUE}) {
            int i = (int) n;
            System.out.println(Arrays.toString(new long[] {
                Integer.bitCount(i), Integer.numberOfLeadingZeros(i), Integer.numberOfTrailingZeros(i),
                Integer.reverse(i), Integer.reverseBytes(i), Integer.rotateLeft(i, 36),
                Long.bitCount(n), Long.numberOfLeadingZeros(n), Long.numberOfTrailingZeros(n),
                Long.reverseBytes(n), Long.highestOneBit(n), Long.divideUnsigned(n, 10)
            }));
            System.out.println(Integer.toBinaryString(i) + " " + Long.toUnsignedString(n));
            System.out.println(Float.intBitsToFloat(i) + " " + Double.longBitsToDouble(n));
        }
        System.out.println(Float.floatToRawIntBits(-0f) + " " + Double.doubleToLongBits(Math.sqrt(-1)));
    }
}
