/** Causes each kind of event once, and holds the values that are hard to write down. */
public class Events {
    static long total;

    static void values(long big, double tiny, float odd, char 字, Object none) {
    }

    public static void main(String[] args) throws Exception {
        values(Long.MIN_VALUE, 1e-5, Float.NaN, 'a', null);
        int[] kept = {7};
        total = kept.length;
        System.gc();
        try {
            synchronized (kept) {
                kept[1] = 0;
            }
        } catch (RuntimeException e) {
            Thread other = new Thread("wor\"ker");
            other.start();
            other.join();
        }
        for (byte b : "é\u001b".getBytes("UTF-8")) {
            System.out.write(b);
            System.out.flush();
        }
        System.exit(3);
    }
}
