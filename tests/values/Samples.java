import java.time.*;
import java.util.*;
import java.util.concurrent.*;

/** Fills `samples`, and prints each one's toString on a line of its own, for comparison with `print`. */
public class Samples {
    static final Object[] samples = new Object[600];
    static int sampleCount;

    enum Suit { CLUBS, DIAMONDS { }, HEARTS, SPADES }
    record Point(int x, char label, List<Suit> suits) { }
    record Colliding(int id) {
        @Override public int hashCode() { return 7; }
    }
    record Task(int id) implements Delayed {
        public long getDelay(TimeUnit unit) { return id; }
        public int compareTo(Delayed other) { return id - ((Task) other).id; }
    }
    static class Cache extends LinkedHashMap<String, Integer> {
        Cache() { super(4, 0.75f, true); }
    }

    static void add(Object... values) {
        for (Object value : values) samples[sampleCount++] = value;
    }

    /** Calls a method of an interface that JDK 21 introduced. */
    static Object callSequenced(Object receiver, String method) throws Exception {
        String type = receiver instanceof Map ? "java.util.SequencedMap" : "java.util.SequencedCollection";
        return Class.forName(type).getMethod(method).invoke(receiver);
    }

    static <C extends Collection<String>> C fill(C collection) {
        Collections.addAll(collection, "pear", "fig", "plum", "apple", "kiwi", "梨");
        collection.remove("plum");
        return collection;
    }

    static <M extends Map<String, Integer>> M fill(M map) {
        for (String key : fill(new ArrayList<>())) map.put(key, map.size());
        map.remove("kiwi");
        map.get("fig");
        return map;
    }

    static void addWithViews(Map<?, ?> map) {
        add(map, map.keySet(), map.values(), map.entrySet());
    }

    static void addSequences() {
        List<String> list = fill(new ArrayList<>());
        for (List<String> each : List.of(list, fill(new LinkedList<>()), fill(new Vector<>()), fill(new Stack<>()),
                fill(new CopyOnWriteArrayList<>()), List.copyOf(list), Arrays.asList("a", null, "b", "c"),
                Collections.nCopies(5, "x"), Collections.unmodifiableList(list), Collections.synchronizedList(list),
                Collections.checkedList(list, String.class)))
            add(each, each.subList(1, 4), each.subList(1, 4).subList(1, 2), each.subList(2, 2));
        for (Queue<String> queue : List.<Queue<String>>of(new ArrayDeque<>(6), new PriorityQueue<>(),
                new ArrayBlockingQueue<>(6), new LinkedBlockingQueue<>(), new LinkedBlockingDeque<>(),
                new PriorityBlockingQueue<>(), new ConcurrentLinkedQueue<>(), new ConcurrentLinkedDeque<>(),
                new LinkedTransferQueue<>(), Collections.asLifoQueue(new ConcurrentLinkedDeque<>()),
                Collections.checkedQueue(new LinkedList<>(), String.class))) {
            fill(queue);
            for (int i = 0; i < 3; i++) queue.add(queue.remove());
            add(queue);
        }
        add(new SynchronousQueue<>(), new DelayQueue<>(List.of(new Task(3), new Task(1), new Task(2))), List.of(),
                List.of(1), List.of(1, 2), Collections.emptyList(), Collections.singletonList(null), new ArrayList<>(),
                new ConcurrentLinkedDeque<>(), Collections.unmodifiableCollection(list));
    }

    static void addSets() {
        add(fill(new HashSet<>()), fill(new LinkedHashSet<>()), fill(new CopyOnWriteArraySet<>()),
                fill(ConcurrentHashMap.<String>newKeySet()), fill(Collections.newSetFromMap(new IdentityHashMap<>())),
                Set.of(), Set.of(1), Set.of(1, 2), Set.of(1, 2, 3, 4, 5), Collections.emptySet(),
                Collections.singleton('c'), Collections.emptyNavigableSet(), EnumSet.of(Suit.SPADES, Suit.DIAMONDS),
                EnumSet.of(Character.UnicodeScript.LATIN, Character.UnicodeScript.UNKNOWN));
        for (NavigableSet<String> set : List.<NavigableSet<String>>of(fill(new TreeSet<>()),
                fill(new TreeSet<>(Comparator.reverseOrder())), fill(new ConcurrentSkipListSet<>())))
            add(set, set.descendingSet(), set.headSet("kiwi"), set.tailSet("g"), set.tailSet("fig", false),
                    set.descendingSet().headSet("fig", true), Collections.unmodifiableNavigableSet(set));
        Random random = new Random(1);
        for (int i = 0; i < 20; i++) {
            NavigableSet<Integer> skipList = new ConcurrentSkipListSet<>();
            for (int j = 0; j < 150; j++) skipList.add(random.nextInt(100));
            for (int j = 0; j < 50; j++) skipList.remove(random.nextInt(100));
            NavigableSet<Integer> range = skipList.subSet(random.nextInt(50), i % 2 == 0, 50 + random.nextInt(50), i % 3 == 0);
            add(skipList.descendingSet(), range, range.descendingSet());
        }
        add(new TreeSet<>(List.of(-1.5, -0.0, 0.0, Double.NaN)).tailSet(0.0),
                new TreeSet<>(List.of(1L, 5L, 9L)).subSet(2L, 9L),
                new TreeSet<>(EnumSet.allOf(Suit.class)).headSet(Suit.HEARTS),
                fill(new TreeSet<>(String.CASE_INSENSITIVE_ORDER)).descendingSet());
    }

    static void addMaps() {
        Map<String, Integer> map = fill(new HashMap<>());
        Properties properties = new Properties();
        properties.putAll(map);
        Map<Suit, String> bySuit = new EnumMap<>(Map.of(Suit.SPADES, "s"));
        bySuit.put(Suit.CLUBS, null);
        for (Map<?, ?> each : List.of(map, fill(new LinkedHashMap<>()), fill(new Cache()), fill(new Hashtable<>()),
                fill(new ConcurrentHashMap<>()), properties, bySuit, Map.of(), Map.of(1, 2), Map.copyOf(map),
                Collections.emptyMap(), Collections.singletonMap(1, 2), Collections.unmodifiableMap(map),
                Collections.synchronizedMap(map), Collections.checkedMap(map, String.class, Integer.class)))
            addWithViews(each);
        for (Map<String, Integer> each : List.<Map<String, Integer>>of(new WeakHashMap<>(1, 8), new IdentityHashMap<>())) {
            fill(each).put(null, null);
            addWithViews(each);
        }
        for (NavigableMap<String, Integer> each : List.<NavigableMap<String, Integer>>of(fill(new TreeMap<>()),
                fill(new ConcurrentSkipListMap<>()))) {
            addWithViews(each);
            addWithViews(each.descendingMap());
            addWithViews(each.subMap("b", "q"));
        }
        for (Map<Colliding, Integer> treeified : List.<Map<Colliding, Integer>>of(new HashMap<>(64),
                new ConcurrentHashMap<>(64))) {
            for (int i = 0; i < 12; i++) treeified.put(new Colliding(i), i);
            add(treeified);
        }
    }

    static void addReversedViews() throws Exception {
        List<String> list = fill(new ArrayList<>());
        for (Collection<String> each : List.of(list, list.subList(1, 3), fill(new LinkedList<>()).subList(0, 2),
                fill(new LinkedList<>()), List.of("a", "b"), List.copyOf(list), fill(new CopyOnWriteArrayList<>()),
                Collections.synchronizedList(list), fill(new ArrayDeque<>()), fill(new LinkedBlockingDeque<>()),
                fill(new ConcurrentLinkedDeque<>()), fill(new LinkedHashSet<>()), fill(new TreeSet<>()),
                Collections.unmodifiableSortedSet(fill(new TreeSet<>()))))
            add(callSequenced(each, "reversed"));
        List<?> sublist = ((List<?>) callSequenced(list, "reversed")).subList(1, 3);
        add(sublist, callSequenced(sublist, "reversed"));
        for (Map<String, Integer> map : List.of(fill(new LinkedHashMap<>()), fill(new TreeMap<>()),
                Collections.unmodifiableSortedMap(fill(new TreeMap<>())))) {
            addWithViews((Map<?, ?>) callSequenced(map, "reversed"));
            for (String view : List.of("sequencedKeySet", "sequencedValues", "sequencedEntrySet"))
                add(callSequenced(map, view), callSequenced(callSequenced(map, view), "reversed"));
        }
    }

    static void addValues() {
        LocalDateTime time = LocalDateTime.of(2027, 3, 9, 8, 5);
        add(List.of(Suit.DIAMONDS, new Point(1, 'p', List.of(Suit.HEARTS)), Map.entry(true, 2.5f), new UUID(-1, 5),
                Optional.empty(), Optional.of(List.of(1)), OptionalInt.of(0), OptionalDouble.empty()));
        add(new BitSet(), BitSet.valueOf(new long[] {5, 0, Long.MIN_VALUE}), time, time.toLocalDate(), LocalDate.MIN,
                LocalDate.MAX, LocalDate.of(-5, 1, 1), LocalTime.of(1, 2, 3), LocalTime.of(1, 2, 0, 5_000_000),
                LocalTime.of(1, 2, 0, 5_000), LocalTime.MAX, time.atOffset(ZoneOffset.ofHours(8)),
                time.atZone(ZoneOffset.UTC), time.atZone(ZoneId.of("UTC+01:30")),
                LocalTime.NOON.atOffset(ZoneOffset.MIN), Instant.EPOCH, Instant.MIN, Instant.MAX,
                Instant.ofEpochMilli(-1), Duration.ZERO, Duration.ofMillis(-250), Duration.ofMillis(-59_500),
                Duration.ofMillis(-60_500), Duration.ofSeconds(90_061, 100), Duration.ofMinutes(-61),
                Duration.ofSeconds(10), Duration.ofSeconds(Long.MIN_VALUE), Period.ZERO, Period.of(1, -2, 3),
                Year.of(800), YearMonth.of(800, 1), YearMonth.of(12_345, 1), MonthDay.of(2, 29), ZoneOffset.UTC);
    }

    /** Some views inherit Object.toString, so a collection is formatted from its iterator. */
    static String format(Object sample) {
        if (!(sample instanceof Collection<?> collection)) return String.valueOf(sample);
        StringJoiner elements = new StringJoiner(", ", "[", "]");
        for (Object element : collection) elements.add(String.valueOf(element));
        return elements.toString();
    }

    static void stop() { }

    public static void main(String[] args) throws Exception {
        addSequences();
        addSets();
        addMaps();
        addValues();
        if (Runtime.version().feature() >= 21) addReversedViews();
        for (Object sample : samples) System.out.println(format(sample));
        stop();
        for (int i = 0; i < 100; i++) args = new String[100_000];
        System.gc();
    }
}
