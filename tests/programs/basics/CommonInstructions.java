package basics;

import java.util.Arrays;
import java.util.List;

/** Executes each instruction that tests/bytecode leaves out; tests/opcode-coverage relies on it. */
public class CommonInstructions {
    static int calls;
    int field;

    static int ints(int a, int b) {
        return (-(a + b) * (a - b) / b % 100 << 3 >> 1 >>> 1 & 0xFF | 0x100) ^ a;
    }

    static long longs(long a, long b) {
        return (-(a + b) * (a - b) / b % 100 << 3 >> 1 >>> 1 & 0xFF | 0x100) ^ a;
    }

    static float floats(float a, float b) {
        return a < b || a > 100 ? 0 : -(a + b) * (a - b) / b % 5;
    }

    static double doubles(double a, double b) {
        return a < b || a > 100 ? 0 : -(a + b) * (a - b) / b % 5;
    }

    static double[] conversions(int i, long l, float f, double d) {
        return new double[] {(byte) i, (char) i, (short) i, (long) i, (float) i, (int) l, (float) l, (int) f,
                (long) f, (int) d, (long) d, (float) d};
    }

    static void arrays() {
        byte[] bytes = {1};
        char[] chars = {2};
        short[] shorts = {3};
        int[] ints = {4};
        long[] longs = {5};
        float[] floats = {6};
        double[] doubles = {7};
        String[] words = {"eight"};
        System.out.println(bytes[0] + chars[0] + shorts[0] + ints[0] + longs[0] + floats[0] + doubles[0]);
        System.out.println(words[0] + new int[2][3].length);
    }

    public static void main(String[] args) {
        System.out.println(ints(17, 5));
        System.out.println(longs(17, 5) > 0);
        System.out.println(floats(17, 3));
        System.out.println(doubles(17, 3));
        System.out.println(Arrays.toString(conversions(-200, 1L << 33, 2.5f, -1e10)));
        arrays();
        Object object = new CommonInstructions();
        synchronized (object) {
            if (object instanceof CommonInstructions self) {
                System.out.println(++self.field + ++calls);
            }
        }
        System.out.println(List.of(1).size());
        try {
            throw new IllegalStateException("thrown");
        } catch (IllegalStateException e) {
            System.out.println(e);
        }
    }
}
