package basics;

import java.util.Arrays;

/** Arguments are passed by value, whatever their widths and number. */
public class Parameters {
    static double mix(byte a, long b, float c, double d, char e, Object f, long g, boolean h, short i) {
        return a + b * c - d + e + f.hashCode() + g + (h ? i : 0);
    }

    static void change(int number, int[] array, StringBuilder text) {
        number = 9;
        array[0] = number;
        text.append('!');
        text = null;
    }

    static int count(Object... items) {
        return items == null ? -1 : items.length;
    }

    public static void main(String[] args) {
        System.out.println(mix((byte) 1, 2, 3, 4, '5', "6", 7, true, (short) 8));
        int number = 1;
        int[] array = {1};
        StringBuilder text = new StringBuilder("hi");
        change(number, array, text);
        System.out.println(Arrays.asList(number, array[0], text));
        System.out.println(Arrays.asList(count(), count(1, 2), count(array), count((Object[]) null)));
    }
}
