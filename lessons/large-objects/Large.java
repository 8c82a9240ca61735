public class Large {
    static final int KB = 1024, MB = 1024 * KB;

    public static void main(String[] args) {
        byte[] small = new byte[20 * KB];
        byte[] big = new byte[4 * MB];
        byte[] huge = new byte[6 * MB];
        big = huge = null;
        try {
            byte[] giant = new byte[14 * MB];
        } catch (OutOfMemoryError e) {
            System.out.println(e.getMessage());
        }
    }
}
