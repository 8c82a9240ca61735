import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;

public class Strengths {
    static class Mortal {
        @Override
        protected void finalize() {
            System.out.println("finalized");
        }
    }

    public static void main(String[] args) {
        var soft = new SoftReference<>(new int[1]);
        var weak = new WeakReference<>(new int[2]);
        var phantom = new PhantomReference<>(new int[3], new ReferenceQueue<>());
        new Mortal();
        System.gc();
    }
}
