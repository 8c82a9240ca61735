public class Parents extends ClassLoader {
    public static void main(String[] args) throws Exception {
        Class<?> helper = Class.forName("Helper");
        Class<?> date = Class.forName("java.sql.Date");
        Class<?> string = Class.forName("java.lang.String");
        ClassLoader top = string.getClassLoader();
        try {
            new Parents().defineClass("java.lang.String", JUNK, 0, 1);
        } catch (Throwable outcome) {
            System.out.println(outcome.getMessage());
        }
    }
    static final byte[] JUNK = {0};
}
class Helper {}
