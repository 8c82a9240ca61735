package concurrent;

import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;

/** Three threads take turns through a ReentrantLock and a Condition. */
public class Conditions {
    static final Lock LOCK = new ReentrantLock(true);
    static final Condition TURN_CHANGED = LOCK.newCondition();
    static int turn;

    static void play(int player) {
        for (int round = 0; round < 3; round++) {
            LOCK.lock();
            try {
                while (turn % 3 != player) {
                    TURN_CHANGED.awaitUninterruptibly();
                }
                System.out.println("ABC".charAt(player) + " " + turn++);
                TURN_CHANGED.signalAll();
            } finally {
                LOCK.unlock();
            }
        }
    }

    public static void main(String[] args) {
        try {
            LOCK.unlock();
        } catch (IllegalMonitorStateException e) {
            System.out.println(e);
        }
        IntStream.of(2, 1, 0).forEach(player -> new Thread(() -> play(player)).start());
    }
}
