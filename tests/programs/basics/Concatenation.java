package basics;

/** String concatenation of every type, through invokedynamic. */
public class Concatenation {
    public static void main(String[] args) {
        byte b = -1;
        char c = '中';
        long l = 1L << 40;
        float f = 1.5f;
        double d = 1e-5;
        Object nothing = null;
        String text = "b=" + b + " c=" + c + " l=" + l;
        text += f + " " + d + nothing + (b < 0);
        System.out.println(text);
        System.out.println(b + c + "\u0001" + b + c);
    }
}
