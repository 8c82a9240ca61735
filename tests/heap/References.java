import jdk.internal.misc.Unsafe;

/** Prints the upper bits of a compressed reference into Eden, and the distance between two adjacent objects. */
public class References {
    Object target;

    static long readBits(Unsafe unsafe, Object target) {
        References holder = new References();
        holder.target = target;
        return Integer.toUnsignedLong(unsafe.getInt(holder, unsafe.objectFieldOffset(References.class, "target")));
    }

    public static void main(String[] args) {
        Unsafe unsafe = Unsafe.getUnsafe();
        Object first = new Object(), second = new Object();
        System.out.println(Long.toHexString(readBits(unsafe, first) >> 24));
        System.out.println(readBits(unsafe, second) - readBits(unsafe, first));
        System.out.println(unsafe.getInt(new Object[] {first}, 16L) == (int) readBits(unsafe, first));
        System.out.println(readBits(unsafe, null));
    }
}
