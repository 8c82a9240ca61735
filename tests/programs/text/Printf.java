package text;

import java.util.IllegalFormatException;
import java.util.List;

/** The conversions and flags of printf. */
public class Printf {
    public static void main(String[] args) {
        System.out.printf("%d|%5d|%-5d|%05d|%+d|%,d|%(d%n", 1, 2, 3, 4, 5, 1234567890123L, -7);
        System.out.printf("%x|%X|%#o|%c|%b|%h|%%%n", 255, -1L, 8, '字', null, "hash");
        System.out.printf("%f|%.2f|%10.3e|%g|%a|%,.1f%n", Math.PI, 2.675, 12345.678, 1e-5, 1.0, 9876543.21f);
        System.out.printf("%s|%10s|%-10S|%.3s|%2$s%n", List.of(1), "right", "left", "truncated");
        try {
            String.format("%d", "text");
        } catch (IllegalFormatException e) {
            System.out.println(e);
        }
        try {
            String.format("%s %s", 1);
        } catch (IllegalFormatException e) {
            System.out.println(e);
        }
    }
}
