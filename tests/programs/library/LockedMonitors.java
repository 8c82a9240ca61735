package library;

import java.lang.management.ManagementFactory;
import java.lang.management.MonitorInfo;
import java.lang.management.ThreadInfo;

/** A thread dump says in which frame each monitor was entered, also once the methods are hot. */
public class LockedMonitors {
    static final Object OUTER = new StringBuilder(), INNER = new int[0];

    static synchronized void outer(boolean dumps) {
        synchronized (OUTER) {
            synchronized (INNER) {
                inner(dumps);
            }
        }
    }

    static void inner(boolean dumps) {
        try {
            synchronized (OUTER) {
                if (dumps) {
                    dump();
                }
            }
        } finally {
            dumps = false;
        }
    }

    static void dump() {
        long[] ids = {Thread.currentThread().getId()};
        ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(ids, true, false)[0];
        for (MonitorInfo monitor : info.getLockedMonitors()) {
            System.out.println(monitor.getClassName() + " in " + monitor.getLockedStackFrame());
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i <= 20_000; i++) {
            outer(i % 20_000 == 0);
        }
    }
}
