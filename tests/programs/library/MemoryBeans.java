// flags: -XX:+UseSerialGC -Xms20m -Xmx20m -Xmn10m
package library;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;

/** The management beans for memory and the collectors. */
public class MemoryBeans {
    static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .mapToLong(bean -> bean.getCollectionCount()).sum();
    }

    public static void main(String[] args) {
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (pool.getType() == MemoryType.HEAP) {
                System.out.println(pool.getName() + " " + pool.getUsage().getMax());
            }
        }
        ManagementFactory.getGarbageCollectorMXBeans().forEach(
                bean -> System.out.println(bean.getName() + " " + String.join(", ", bean.getMemoryPoolNames())));
        long before = collections();
        System.gc();
        System.out.println(collections() > before);
        System.out.println(ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() > 0);
    }
}
