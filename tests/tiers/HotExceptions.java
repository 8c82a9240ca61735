import java.util.function.IntConsumer;

/** Runs each case until it is hot, and prints its outcome in the first round and whenever that changes. */
public class HotExceptions {
    static final int ROUND_COUNT = 200;
    static final int LATE_ROUND = 150;

    static final Object lock = new Object();
    static final Object otherLock = new Object();
    static int sink;

    int field;

    int getField() {
        return field;
    }

    static class FailingInitializer {
        static int value = 1 / Integer.parseInt("0");
    }

    static void runCase(String name, IntConsumer body) {
        String previous = null;
        for (int round = 0; round < ROUND_COUNT; round++) {
            String outcome = "completes";
            try {
                body.accept(round);
            } catch (IllegalMonitorStateException e) {
                outcome = e.toString();
            } catch (RuntimeException | LinkageError e) {
                outcome = e.getClass().getName();
            }
            if (Thread.holdsLock(lock) || Thread.holdsLock(otherLock)) {
                outcome = outcome.concat(", with a monitor held");
            }
            if (!outcome.equals(previous)) {
                System.out.println(name + ", from round " + round + ": " + outcome);
            }
            previous = outcome;
        }
    }

    static void runLockingCases() {
        runCase("return holding", round -> Locking.returnHolding(lock));
        runCase("return a value holding", round -> sink += Locking.returnValueHolding(lock));
        runCase("synchronized return holding", round -> Locking.returnHoldingSynchronized(lock));
        runCase("throw holding", round -> Locking.throwHolding(lock));
        runCase("exit a free monitor", round -> Locking.exitOnly(lock));
        runCase("exit the caller's monitor", round -> {
            synchronized (lock) {
                Locking.exitOnly(lock);
            }
        });
        runCase("return holding once hot", round -> Locking.returnHoldingIf(lock, round >= LATE_ROUND));
        runCase("hot between enter and exit", round -> Locking.loopHolding(lock, round < LATE_ROUND));
        runCase("exit out of order", round -> Locking.exitOutOfOrder(lock, otherLock));
        runCase("lock new objects", round -> {
            synchronized (lock) {
                try {
                    Locking.lockNewObjects();
                } catch (IllegalMonitorStateException e) {
                    if (!Thread.holdsLock(lock)) {
                        System.out.println("the caller has lost its monitor");
                    }
                }
            }
        });
    }

    static void runImplicitExceptionCases() {
        HotExceptions instance = new HotExceptions();
        int[] numbers = new int[LATE_ROUND];
        Object[] strings = new String[1];
        runCase("null field", round -> sink += (round < LATE_ROUND ? instance : null).field);
        runCase("null receiver", round -> sink += (round < LATE_ROUND ? instance : null).getField());
        runCase("range check", round -> sink += numbers[round]++);
        runCase("store check", round -> strings[0] = round < LATE_ROUND ? "text" : instance);
        runCase("cast", round -> sink += ((String) (round < LATE_ROUND ? "text" : (Object) instance)).length());
        runCase("division", round -> sink += 1000 / (round - LATE_ROUND));
        runCase("array length", round -> sink += new int[LATE_ROUND - round].length);
        runCase("initialization", round -> sink += round < LATE_ROUND ? 0 : FailingInitializer.value);
    }

    public static void main(String[] args) {
        runLockingCases();
        runImplicitExceptionCases();
    }
}
