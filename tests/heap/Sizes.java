import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;

/** The first and the largest size of each space. */
public class Sizes {
    public static void main(String[] args) {
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (pool.getType() == MemoryType.HEAP) {
                System.out.printf("= %s %d %d%n", pool.getName(), pool.getUsage().getInit(), pool.getUsage().getMax());
            }
        }
    }
}
