package java.lang;

public class String {
    public static boolean forged = true;
}
