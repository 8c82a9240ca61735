import java.lang.ref.*;

public class Strengths {
    static final int MB = 1024 * 1024;
    static volatile Phoenix saved;

    static class Phoenix {
        @Override
        protected void finalize() {
            saved = this;
        }
    }

    static boolean references() throws InterruptedException {
        var queue = new ReferenceQueue<byte[]>();
        var strong = new byte[MB / 4];
        var soft = new SoftReference<>(new byte[3 * MB]);
        var weak = new WeakReference<>(new byte[MB / 4]);
        var phantom = new PhantomReference<>(new byte[MB / 4], queue);
        System.gc();
        var told = queue.remove();
        var big = new byte[11 * MB];
        return soft.get() == null && weak.get() == null && told == phantom;
    }

    static boolean resurrection() throws InterruptedException {
        saved = new Phoenix();
        saved = null;
        System.gc();
        while (saved == null) Thread.sleep(10);
        saved = null;
        System.gc();
        Thread.sleep(100);
        return saved == null;
    }

    public static void main(String[] args) throws InterruptedException {
        boolean cleared = references();
        boolean died = resurrection();
        System.out.println(cleared && died);
    }
}
