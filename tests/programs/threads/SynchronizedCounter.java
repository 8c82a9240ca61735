package threads;

/** Monitors keep increments from being lost. */
public class SynchronizedCounter {
    static int total;
    int count;

    static synchronized void addToTotal() {
        total++;
    }

    synchronized void increment() {
        synchronized (this) {
            int seen = count;
            Thread.yield();
            count = seen + 1;
        }
    }

    public static void main(String[] args) throws Exception {
        SynchronizedCounter counter = new SynchronizedCounter();
        Thread[] workers = new Thread[4];
        for (int i = 0; i < workers.length; i++) {
            workers[i] = new Thread(() -> {
                for (int n = 0; n < 50; n++) {
                    counter.increment();
                    addToTotal();
                }
            });
            workers[i].start();
        }
        for (Thread worker : workers) {
            worker.join();
        }
        System.out.println(counter.count + " " + total);
    }
}
