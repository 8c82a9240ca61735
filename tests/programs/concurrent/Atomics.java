package concurrent;

import java.math.BigInteger;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicStampedReference;
import java.util.concurrent.atomic.LongAdder;

/** Atomic variables under contention. */
public class Atomics {
    volatile int updated;

    public static void main(String[] args) throws Exception {
        AtomicInteger count = new AtomicInteger();
        AtomicLongArray slots = new AtomicLongArray(2);
        AtomicReference<BigInteger> power = new AtomicReference<>(BigInteger.ONE);
        LongAdder adder = new LongAdder();
        Atomics object = new Atomics();
        var updater = AtomicIntegerFieldUpdater.newUpdater(Atomics.class, "updated");
        Runnable work = () -> {
            for (int i = 0; i < 40; i++) {
                slots.addAndGet(count.incrementAndGet() % 2, 3);
                power.updateAndGet(n -> n.shiftLeft(1));
                adder.add(i);
                updater.decrementAndGet(object);
            }
        };
        Thread other = new Thread(work);
        other.start();
        work.run();
        other.join();
        System.out.println(List.of(count, slots, power, adder, object.updated));
        AtomicStampedReference<String> stamped = new AtomicStampedReference<>("A", 0);
        System.out.println(stamped.compareAndSet("A", "B", 0, 1) + " "
                + stamped.compareAndSet("B", "A", 0, 2));
    }
}
