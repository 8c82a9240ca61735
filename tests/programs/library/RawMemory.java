package library;

import java.lang.reflect.Field;
import sun.misc.Unsafe;

public class RawMemory {
    static String shared = "before";
    static long counter = 5;

    int number = 7;
    byte small;
    Object held;

    @SuppressWarnings({"deprecation", "removal"})
    public static void main(String[] args) throws Exception {
        Field theUnsafe = Unsafe.class.getDeclaredField("theUnsafe");
        theUnsafe.setAccessible(true);
        Unsafe unsafe = (Unsafe) theUnsafe.get(null);
        System.out.println(unsafe.addressSize() + " " + Unsafe.ARRAY_INT_BASE_OFFSET + " " + Unsafe.ARRAY_OBJECT_INDEX_SCALE);

        RawMemory object = (RawMemory) unsafe.allocateInstance(RawMemory.class);
        long number = unsafe.objectFieldOffset(RawMemory.class.getDeclaredField("number"));
        long small = unsafe.objectFieldOffset(RawMemory.class.getDeclaredField("small"));
        long held = unsafe.objectFieldOffset(RawMemory.class.getDeclaredField("held"));
        System.out.println(number + " " + small + " " + held + " " + object.number);
        System.out.println(unsafe.compareAndSwapInt(object, number, 0, 3) + " " + unsafe.getAndAddInt(object, number, 4));
        unsafe.putByte(object, small, (byte) -2);
        unsafe.putObject(object, held, new StringBuilder("young"));
        System.gc();
        System.out.println(object.number + " " + object.small + " " + object.held);

        Field field = RawMemory.class.getDeclaredField("shared");
        unsafe.putObjectVolatile(unsafe.staticFieldBase(field), unsafe.staticFieldOffset(field), "after");
        field = RawMemory.class.getDeclaredField("counter");
        unsafe.getAndAddLong(unsafe.staticFieldBase(field), unsafe.staticFieldOffset(field), 1L << 40);
        System.out.println(shared + " " + counter);

        long address = unsafe.allocateMemory(16);
        unsafe.setMemory(address, 16, (byte) 1);
        unsafe.putDouble(address + 8, 2.5);
        address = unsafe.reallocateMemory(address, 100_000);
        int[] ints = new int[2];
        unsafe.copyMemory(null, address, ints, Unsafe.ARRAY_INT_BASE_OFFSET, 7);
        System.out.println(ints[0] + " " + ints[1] + " " + unsafe.getDouble(address + 8));
        unsafe.freeMemory(address);
        try {
            unsafe.allocateMemory(1L << 60);
        } catch (OutOfMemoryError e) {
            System.out.println(e);
        }
        try {
            unsafe.allocateInstance(Number.class);
        } catch (InstantiationException e) {
            System.out.println(e);
        }
    }
}
