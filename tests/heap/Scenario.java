import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.lang.reflect.Field;
import sun.misc.Unsafe;

/**
 * Allocates and drops arrays as a seed dictates, and then prints how full the heap was after each step and where each
 * array lies. Between "start" and "stop" it allocates nothing else, so two VMs can be compared to the byte.
 */
public class Scenario {
    static final int STEPS = 250, SLOTS = 12, BALLAST = 2 << 20;
    /** Slots lie this far apart, so that each has a card of its own with a clean one after it. */
    static final int SPACING = 256;

    static final class Link {
        Object array;
        Link next;
    }

    static final Runtime runtime = Runtime.getRuntime();
    static final Object[] slots = new Object[SLOTS * SPACING], probe = new Object[1];
    static final long[] used = new long[STEPS], total = new long[STEPS], addresses = new long[SLOTS];
    static final byte[] START = "start\n".getBytes(), STOP = "stop\n".getBytes();
    static Unsafe unsafe;
    static Object ballast;
    static long state;

    static int roll(int sides) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) (state >>> 33) % sides;
    }

    static long used() {
        return runtime.totalMemory() - runtime.freeMemory();
    }

    /** Its compressed reference. */
    static long address(Object object) {
        probe[0] = object;
        long address = unsafe.getInt(probe, Unsafe.ARRAY_OBJECT_BASE_OFFSET) & 0xffffffffL;
        probe[0] = null;
        return address;
    }

    static void settle() throws InterruptedException {
        for (int i = 0; i < 4; i++) {
            System.gc();
            Thread.sleep(3);
        }
    }

    /** Returns how many steps there were before the heap ran out. */
    static int play(int steps, int largest) {
        Object local = null;
        int step = 0;
        try {
            for (; step < steps; step++) {
                int action = roll(40), slot = roll(SLOTS) * SPACING;
                int size = roll(4) == 0 ? roll(largest) : roll(largest / 8);
                if (action == 0) {
                    System.gc();
                } else if (action < 6) {
                    slots[slot] = null;
                } else if (action < 14) {
                    slots[slot] = new byte[size];
                } else if (action < 18) {
                    Link link = new Link();
                    link.array = new byte[size / 2];
                    link.next = slots[slot] instanceof Link next ? next : null;
                    slots[slot] = link;
                } else if (action < 21) {
                    local = new byte[size];
                } else {
                    probe[0] = new byte[size];
                    probe[0] = null;
                }
                used[step] = used();
                total[step] = runtime.totalMemory();
            }
        } catch (OutOfMemoryError e) {
            return step;
        }
        return step;
    }

    /** Names the space, and the place in it. Old's start-up objects differ, but they and the ballast are as large. */
    static String place(long offset, MemoryUsage eden, MemoryUsage survivor) {
        long young = eden.getMax() + 2 * survivor.getMax();
        if (offset >= young) {
            return "Old + " + (offset - young);
        }
        if (offset < eden.getCommitted()) {
            return "Eden + " + offset;
        }
        return "Survivor + " + (offset - eden.getCommitted()) % survivor.getCommitted();
    }

    static MemoryPoolMXBean pool(String name) {
        return ManagementFactory.getMemoryPoolMXBeans().stream().filter(pool -> pool.getName().equals(name))
                .findFirst().orElseThrow();
    }

    public static void main(String[] args) throws Exception {
        int largest = Integer.parseInt(args[1]) << 10;
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        unsafe = (Unsafe) field.get(null);
        settle();
        MemoryPoolMXBean eden = pool("Eden Space"), survivor = pool("Survivor Space");
        /* Whatever the scenario loads or resolves is done with now. */
        play(STEPS, 8);
        java.util.Arrays.fill(slots, null);
        address(OutOfMemoryError.class);
        System.out.write(START, 0, 0);
        state = Long.parseLong(args[0]);
        /* The library's own threads take their time to let go of things. */
        do {
            ballast = null;
            settle();
            ballast = new byte[BALLAST - (int) used() - 16];
            settle();
        } while (used() != BALLAST);

        System.out.write(START, 0, START.length);
        long bottom = address(new Object()), scale = 16 / (address(new Object()) - bottom);
        int steps = play(STEPS, largest);
        for (int i = 0; i < SLOTS; i++) {
            Object held = slots[i * SPACING];
            addresses[i] = address(held instanceof Link link ? link.array : held);
        }
        java.util.Arrays.fill(slots, null);
        MemoryUsage edenUsage = eden.getUsage(), survivorUsage = survivor.getUsage();
        System.out.write(STOP, 0, STOP.length);

        StringBuilder report = new StringBuilder();
        for (int i = 0; i < steps; i++) {
            report.append("= step ").append(i).append(": ").append(used[i]).append(" of ").append(total[i]).append('\n');
        }
        for (int i = 0; i < SLOTS && steps == STEPS; i++) {
            report.append("= slot ").append(i).append(": ");
            report.append(addresses[i] == 0 ? "null" : place((addresses[i] - bottom) * scale, edenUsage, survivorUsage));
            report.append('\n');
        }
        System.out.println(report.append(steps == STEPS ? "= done" : "= out of memory"));
    }
}
