// flags: -XX:+UseSerialGC -XX:SurvivorRatio=6 -XX:MaxJavaStackTraceDepth=3 -XX:-ShowCodeDetailsInExceptionMessages
package library;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;

public class VmFlags {
    static int length(String text, int depth) {
        return depth == 0 ? text.length() : length(text, depth - 1);
    }

    public static void main(String[] args) {
        try {
            length(null, 10);
        } catch (NullPointerException e) {
            System.out.println(e.getMessage() + " " + e.getStackTrace().length);
        }
        HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        for (String name : new String[] {"SurvivorRatio", "UseCompressedOops", "ObjectAlignmentInBytes", "Absent"}) {
            try {
                System.out.println(name + " " + vm.getVMOption(name).getValue());
            } catch (IllegalArgumentException e) {
                System.out.println(e.getMessage());
            }
        }
        System.out.println(vm.getVMOption("SurvivorRatio").getOrigin());
        for (var collector : ManagementFactory.getGarbageCollectorMXBeans())
            System.out.println(Arrays.toString(collector.getMemoryPoolNames()));
    }
}
