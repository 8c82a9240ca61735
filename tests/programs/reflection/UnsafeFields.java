package reflection;

import java.lang.reflect.Field;
import java.util.List;
import sun.misc.Unsafe;

/** Unsafe sees the layout of objects, and skips constructors. */
public class UnsafeFields {
    static class Sample {
        static int shared = 3;
        byte flag = 1;
        long wide = 2;
        Object link = "link";
        int number = 4;
    }

    public static void main(String[] args) throws Exception {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        Unsafe unsafe = (Unsafe) field.get(null);
        for (String name : List.of("flag", "wide", "link", "number")) {
            System.out.println(name + " at " + unsafe.objectFieldOffset(Sample.class.getDeclaredField(name)));
        }
        Sample sample = (Sample) unsafe.allocateInstance(Sample.class);
        System.out.println(unsafe.compareAndSwapInt(sample,
                unsafe.objectFieldOffset(Sample.class.getDeclaredField("number")), 0, 9));
        unsafe.putObject(sample, unsafe.objectFieldOffset(Sample.class.getDeclaredField("link")),
                new String("put"));
        System.out.println(sample.wide + " " + sample.number + " " + sample.link);
        Field shared = Sample.class.getDeclaredField("shared");
        System.out.println(unsafe.getInt(unsafe.staticFieldBase(shared), unsafe.staticFieldOffset(shared)));
        System.out.println(unsafe.arrayBaseOffset(long[].class) + " "
                + unsafe.arrayIndexScale(Object[].class));
    }
}
