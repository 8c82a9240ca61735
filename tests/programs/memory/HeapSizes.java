// flags: -Xms20m -Xmx20m -Xmn10m -XX:SurvivorRatio=8
package memory;

/** Runtime reports the sizes that the flags ask for. */
public class HeapSizes {
    public static void main(String[] args) {
        Runtime runtime = Runtime.getRuntime();
        System.out.println(runtime.maxMemory() + " " + runtime.totalMemory());
        byte[] block = new byte[6 << 20];
        long free = runtime.freeMemory();
        block = null;
        System.gc();
        System.out.println(runtime.freeMemory() - free > 5 << 20);
    }
}
