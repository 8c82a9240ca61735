package invoke;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Atomic access to fields, statics, elements and bytes. */
public class VarHandles {
    static String name = "old";
    int count;
    byte small;
    double ratio;

    public static void main(String[] args) throws Exception {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        VarHandles object = new VarHandles();
        VarHandle count = lookup.findVarHandle(VarHandles.class, "count", int.class);
        System.out.println(count.compareAndSet(object, 0, 5) + " " + count.compareAndSet(object, 0, 6));
        System.out.println((int) count.getAndAdd(object, 2) + " " + count.getVolatile(object));
        lookup.findVarHandle(VarHandles.class, "small", byte.class).getAndBitwiseOr(object, (byte) -128);
        lookup.findVarHandle(VarHandles.class, "ratio", double.class).getAndAdd(object, 0.25);
        System.out.println(
                lookup.findStaticVarHandle(VarHandles.class, "name", String.class).getAndSet("new"));
        System.out.println(object.small + " " + object.ratio + " " + name);
        long[] longs = new long[2];
        VarHandle element = MethodHandles.arrayElementVarHandle(long[].class);
        element.setRelease(longs, 1, 9L);
        VarHandle.fullFence();
        try {
            element.set(longs, 2, 1L);
        } catch (IndexOutOfBoundsException e) {
            System.out.println(e);
        }
        byte[] bytes = new byte[6];
        MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN).set(bytes, 1, 0xCAFEBABE);
        System.out.println(Arrays.toString(longs) + Arrays.toString(bytes));
    }
}
