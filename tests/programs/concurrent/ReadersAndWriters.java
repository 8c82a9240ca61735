package concurrent;

import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;

/** Read-write locks, stamped locks and park's permit. */
public class ReadersAndWriters {
    public static void main(String[] args) throws Exception {
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
        lock.readLock().lock();
        FutureTask<String> other = new FutureTask<>(
                () -> lock.writeLock().tryLock(5, TimeUnit.MILLISECONDS) + " " + lock.readLock().tryLock());
        new Thread(other).start();
        System.out.println(other.get() + " " + lock.getReadLockCount());
        StampedLock stamped = new StampedLock();
        long stamp = stamped.tryOptimisticRead();
        System.out.println(stamped.validate(stamp));
        stamped.unlockWrite(stamped.writeLock());
        System.out.println(stamped.validate(stamp));
        LockSupport.unpark(Thread.currentThread());
        LockSupport.park();
        LockSupport.parkUntil(System.currentTimeMillis() + 5);
        System.out.println("not parked for ever");
    }
}
