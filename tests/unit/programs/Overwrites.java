import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.concurrent.atomic.AtomicReference;

/** Overwrites a reference in every way, 200 times. The length of the long[] that is overwritten identifies the way. */
public class Overwrites {
    static Object staticField;
    Object field;

    public static void main(String[] args) throws Exception {
        Field reflected = Overwrites.class.getDeclaredField("field");
        for (int i = 0; i < 200; i++) {
            Overwrites holder = new Overwrites();
            holder.field = new long[100];
            holder.field = null;

            staticField = new long[101];
            staticField = null;

            Object[] elements = {new long[102], new long[103], new long[104]};
            elements[0] = null;
            System.arraycopy(new Object[1], 0, elements, 1, 1);
            Array.set(elements, 2, null);
            System.arraycopy(new Object[1], 0, new long[][] {new long[105]}, 0, 1);

            Object expected = new long[106];
            new AtomicReference<>(expected).compareAndSet(expected, null);

            holder.field = new long[107];
            reflected.set(holder, null);

            Object referent = new long[108];
            new WeakReference<>(referent).get();

            holder.field = new long[109]; // never overwritten
        }
    }
}
