package memory;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;

/** A collection clears weak references, and keeps soft ones while there is room. */
public class WeakAndSoft {
    public static void main(String[] args) throws Exception {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Object strong = new StringBuilder("kept");
        WeakReference<Object> kept = new WeakReference<>(strong, queue);
        WeakReference<Object> lost = new WeakReference<>(new StringBuilder("lost"), queue);
        SoftReference<Object> soft = new SoftReference<>(new StringBuilder("soft"));
        System.gc();
        System.out.println(kept.get() + " " + lost.get() + " " + soft.get());
        System.out.println((queue.remove() == lost) + " " + queue.poll() + " " + kept.refersTo(strong));
    }
}
