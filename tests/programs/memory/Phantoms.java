package memory;

import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.concurrent.CountDownLatch;

/** A phantom reference and a Cleaner both report that an object has gone. */
public class Phantoms {
    public static void main(String[] args) throws Exception {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        CountDownLatch cleaned = new CountDownLatch(1);
        Object resource = new Object();
        PhantomReference<Object> phantom = new PhantomReference<>(resource, queue);
        Cleaner.create().register(resource, cleaned::countDown);
        System.gc();
        System.out.println(phantom.get() + " " + queue.poll() + " " + cleaned.getCount());
        Reference.reachabilityFence(resource);
        resource = null;
        System.gc();
        cleaned.await();
        System.out.println(queue.remove() == phantom);
    }
}
