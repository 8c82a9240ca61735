package numbers;

import java.util.List;

/** Numbers to text and back. */
public class Parsing {
    public static void main(String[] args) {
        for (String text : List.of("0.1", "1e7", "1e-3", "123456789.125", "4.9e-324", "1e400", "0x1.8p1",
                "-0")) {
            System.out.println(Double.parseDouble(text) + " " + Float.parseFloat(text) + " "
                    + Double.toHexString(Double.valueOf(text)));
        }
        System.out.println(Integer.parseInt("-ff", 16) + " " + Long.decode("0777") + " "
                + Integer.toString(255, 3));
        try {
            Integer.parseInt("2147483648");
        } catch (NumberFormatException e) {
            System.out.println(e);
        }
        try {
            Byte.parseByte("200");
        } catch (NumberFormatException e) {
            System.out.println(e);
        }
        try {
            Double.parseDouble("1,5");
        } catch (NumberFormatException e) {
            System.out.println(e);
        }
    }
}
