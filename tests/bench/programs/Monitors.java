import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Synchronized methods and blocks, a lock and an atomic, in four threads. */
public class Monitors {
    static final int ROUNDS = 580000;
    private final Lock lock = new ReentrantLock();
    private final AtomicLong batches = new AtomicLong();
    private long balance;
    private long audited;

    synchronized void deposit(int amount) {
        balance += amount;
    }

    void work() {
        for (int round = 0; round < ROUNDS; round++) {
            deposit(round);
            synchronized (this) {
                deposit(-1);
            }
            if (round % 16 == 0) {
                lock.lock();
                audited++;
                lock.unlock();
                batches.incrementAndGet();
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Monitors bank = new Monitors();
        Thread[] tellers = new Thread[4];
        for (int i = 0; i < tellers.length; i++) {
            tellers[i] = new Thread(bank::work);
            tellers[i].start();
        }
        for (Thread teller : tellers) {
            teller.join();
        }
        System.out.println(bank.balance + bank.audited + bank.batches.get());
    }
}
