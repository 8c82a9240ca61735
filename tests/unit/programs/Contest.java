/** Threads that race, lock, sleep and allocate, for long enough to be compiled. */
public class Contest extends Thread {
    static int racy, locked;

    public void run() {
        for (int i = 0; i < 3000; i++) {
            racy++;
            synchronized (Contest.class) {
                locked += new int[i % 50].length;
            }
            if (i % 1000 == 999)
                java.util.concurrent.locks.LockSupport.parkNanos(1000);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread[] threads = {new Contest(), new Contest(), new Contest()};
        for (Thread thread : threads)
            thread.start();
        for (Thread thread : threads)
            thread.join();
        System.out.println(racy);
    }
}
