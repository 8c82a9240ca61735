import java.lang.reflect.Field;
import java.util.*;
import java.util.concurrent.*;
import sun.misc.Unsafe;

/** Collections that are huge, cyclic, forged, or not readable. */
public class Corrupt {
    static Unsafe unsafe;

    static long getOffset(Class<?> type, String name) {
        for (Field field : type.getDeclaredFields())
            if (field.getName().equals(name)) return unsafe.objectFieldOffset(field);
        return getOffset(type.getSuperclass(), name);
    }

    static Object get(Object object, String name) {
        return unsafe.getObject(object, getOffset(object.getClass(), name));
    }

    static <T> T set(T object, String name, Object value) {
        if (value instanceof Integer number) unsafe.putInt(object, getOffset(object.getClass(), name), number);
        else unsafe.putObject(object, getOffset(object.getClass(), name), value);
        return object;
    }

    static void stop() { }

    public static void main(String[] args) throws Exception {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        unsafe = (Unsafe) instance.get(null);

        List<Object> containsItself = new ArrayList<>(List.of(1));
        containsItself.add(containsItself);
        List<Integer> shortArray = set(new ArrayList<>(List.of(1, 2)), "elementData", new Object[] {1});
        List<Integer> negativeSize = set(new ArrayList<>(List.of(1, 2)), "size", -5);
        List<Integer> wrapsItself = Collections.unmodifiableList(new ArrayList<>());
        set(wrapsItself, "c", wrapsItself);
        List<Integer> ring = set(new LinkedList<>(List.of(1, 2)), "size", Integer.MAX_VALUE);
        set(get(ring, "last"), "next", get(ring, "first"));
        TreeMap<Integer, Integer> tree = new TreeMap<>(Map.of(1, 1));
        Map<Integer, Integer> cyclicRange = tree.tailMap(5);
        set(set(get(tree, "root"), "left", get(tree, "root")), "right", get(tree, "root"));
        Object unconstructed = unsafe.allocateInstance(HashSet.class);

        List<Integer> modified = new ArrayList<>(List.of(1, 2));
        List<Integer> staleSublist = modified.subList(0, 1);
        modified.add(0, 3);
        Set<String> customRange = new TreeSet<>(String.CASE_INSENSITIVE_ORDER).headSet("m");
        Map<Object, Integer> weak = new WeakHashMap<>(Map.of("kept", 1));
        weak.put(new Object(), 2);
        System.gc();

        List<Integer> copies = Collections.nCopies(Integer.MAX_VALUE, 7);
        Queue<Integer> longQueue = new ConcurrentLinkedQueue<>();
        for (int i = 0; i < 30_000; i++) longQueue.add(i);
        NavigableSet<Integer> skipList = new ConcurrentSkipListSet<>(new TreeSet<>(longQueue));
        Set<Integer> tail = skipList.tailSet(29_997), descending = skipList.descendingSet();
        Set<Integer> descendingRange = skipList.subSet(25_000, true, 25_003, false).descendingSet();
        Map<Integer, Integer> sparse = new HashMap<>(1 << 21);
        sparse.put(2_000_000, 1);
        Object[] nested = {0};
        for (int i = 0; i < 20; i++) nested = Collections.nCopies(100, nested).toArray();
        stop();
    }
}
