public class Early {
    static final int KB = 1024, MB = 1024 * KB;

    static void litter() {
        byte[] junk = new byte[5 * MB];
    }

    public static void main(String[] args) {
        byte[] a = new byte[2 * MB];
        byte[] b = new byte[2 * MB];
        byte[] c = new byte[2 * MB];
        byte[] d = new byte[4 * MB];
        a = b = c = d = null;
        System.gc();

        byte[] cache = new byte[550 * KB];
        litter();
        litter();
        litter();
    }
}
