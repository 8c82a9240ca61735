// flags: -Dcolour=blue
package library;

import java.lang.management.ManagementFactory;
import java.lang.management.RuntimeMXBean;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;

/** The management beans for the runtime, classes and threads. */
public class RuntimeBeans {
    public static void main(String[] args) {
        RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
        System.out.println(runtime.getInputArguments().contains("-Dcolour=blue") + " "
                + (runtime.getUptime() >= 0));
        System.out.println(ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() > 100);
        System.out.println(ManagementFactory.getOperatingSystemMXBean().getName());
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        ThreadInfo info = threads.getThreadInfo(Thread.currentThread().getId());
        System.out.println(info.getThreadName() + " " + info.getThreadState() + " "
                + threads.findDeadlockedThreads());
    }
}
