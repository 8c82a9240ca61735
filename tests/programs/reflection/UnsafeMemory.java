package reflection;

import java.lang.reflect.Field;
import java.util.Arrays;
import sun.misc.Unsafe;

/** Memory outside the heap. */
public class UnsafeMemory {
    public static void main(String[] args) throws Exception {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        Unsafe unsafe = (Unsafe) field.get(null);
        long address = unsafe.allocateMemory(16);
        unsafe.setMemory(address, 16, (byte) 1);
        unsafe.putInt(address + 4, -2);
        address = unsafe.reallocateMemory(address, 4096);
        unsafe.putDouble(address + 4000, 2.5);
        byte[] copy = new byte[10];
        unsafe.copyMemory(null, address, copy, Unsafe.ARRAY_BYTE_BASE_OFFSET, copy.length);
        System.out.println(Arrays.toString(copy) + " " + unsafe.getDouble(address + 4000) + " "
                + unsafe.addressSize());
        unsafe.freeMemory(address);
    }
}
