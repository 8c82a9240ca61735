// flags: -Xms20m -Xmx20m -Xmn2m
package memory;

/** Objects keep their hashes, locks and contents while they are moved. */
public class MovingObjects {
    public static void main(String[] args) {
        Object[] old = new Object[40];
        System.gc();
        int[] hashes = new int[old.length];
        Object lock = new Object();
        synchronized (lock) {
            for (int i = 0; i < old.length; i++) {
                old[i] = new long[] {i, -i}; // only the old array refers to it
                hashes[i] = old[i].hashCode();
                byte[] garbage = new byte[300_000];
            }
            System.out.println(Thread.holdsLock(lock));
        }
        for (int i = 0; i < old.length; i++) {
            System.out.println(((long[]) old[i])[1] + " " + (old[i].hashCode() == hashes[i]));
        }
    }
}
