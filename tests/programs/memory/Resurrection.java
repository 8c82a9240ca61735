package memory;

import java.util.concurrent.Semaphore;

/** An object can save itself in finalize, but only once. */
public class Resurrection {
    static final Semaphore FINALIZED = new Semaphore(0);
    static volatile Resurrection saved;

    @Override
    protected void finalize() {
        System.out.println("finalize on " + Thread.currentThread().getName());
        saved = this;
        FINALIZED.release();
    }

    public static void main(String[] args) throws Exception {
        new Resurrection();
        System.gc();
        FINALIZED.acquire();
        System.out.println(saved != null);
        saved = null;
        System.gc();
        System.runFinalization();
        System.out.println(saved != null);
    }
}
