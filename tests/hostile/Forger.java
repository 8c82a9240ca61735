import java.io.FileDescriptor;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.VarHandle;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import jdk.internal.misc.Unsafe;

/**
 * Writes values of the right type, and of no sense, into the JDK's private fields; then calls a native or a method
 * handle, and puts the fields back. Anything may be thrown. The VM must live, and give each result its declared type.
 *
 * <p>Usage: Forger NATIVES SEED ROUNDS, where NATIVES has lines such as java/lang/Object.hashCode:()I
 */
public class Forger {
    /** Natives that change or close files, wait, or end the run: all of which they would do on java too. */
    static final Pattern LEFT_OUT = Pattern.compile("FileSystem|Preferences|NativeLibraries|WatchService|UnixCopyFile"
            + "|NativeDispatcher\\.(?!f?l?stat|getmntent|readdir|strerror)|\\.(open0|makePipe|halt0|raise0|set(Out|Err)0"
            + "|wait|sleep|park|close|cleanupClose|suspend0|stop0|echo|setVerboseGC)");
    static final long[] NUMBERS = {0, 0, 0, 1, 1, 2, 3, 4, 8, 12, 16, 20, 24, 32, 255, 4096, 1 << 16, 1 << 18, 1 << 24,
        -1, -8, Integer.MAX_VALUE, Integer.MIN_VALUE, 1L << 32, Long.MAX_VALUE, Long.MIN_VALUE};
    static final Unsafe UNSAFE = Unsafe.getUnsafe();
    static final long OVERRIDE = UNSAFE.objectFieldOffset(AccessibleObject.class, "override");

    static Random random;
    static final List<Method> natives = new ArrayList<>();
    static final List<Object> objects = new ArrayList<>();
    static final List<Object> handles = new ArrayList<>();
    static final List<Object> spare = List.of(new Forger(), new byte[9], new long[2], new String[2], Spare.class);
    static final long[] answers = new long[16];
    static final Map<Class<?>, List<Field>> fields = new HashMap<>();
    static Method declaredFields;
    static int returned, threw;

    int number;
    long[] numbers = {1};
    String text = "text";

    static class Spare {
        static long number;
        static long[] numbers;
    }

    static class Loader extends ClassLoader implements Cloneable {}

    static String ofText(Object text) { return "" + text; }
    static long ofNumbers(long[] numbers) { return numbers[numbers.length - 1]++; }
    static Object ofInt(int number) { return number; }
    static int ofTwo(Forger forger, double number) { return forger.number++; }
    long[] numbers() { return numbers; }

    static <T> T any(List<T> list) {
        return list.get(random.nextInt(list.size()));
    }

    static <T extends AccessibleObject> T opened(T member) {
        UNSAFE.putBoolean(member, OVERRIDE, true);
        return member;
    }

    static void findNatives(Path list) throws Exception {
        for (String line : Files.readAllLines(list)) {
            int dot = line.indexOf('.'), colon = line.indexOf(':');
            try {
                for (Method method : Class.forName(line.substring(0, dot).replace('/', '.')).getDeclaredMethods()) {
                    if (method.getName().equals(line.substring(dot + 1, colon)) && !natives.contains(method)
                            && Modifier.isNative(method.getModifiers()) && !LEFT_OUT.matcher(line).find())
                        natives.add(opened(method));
                }
            } catch (ClassNotFoundException | LinkageError e) {
                // It is another JDK's.
            }
        }
    }

    static void gatherHandles() throws Exception {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        Method[] methods = Forger.class.getDeclaredMethods();
        Arrays.sort(methods, Comparator.comparing(Method::getName));
        for (Method method : methods) {
            if (method.getName().matches("of[A-Z].*|numbers")) {
                handles.add(lookup.unreflect(method));
                objects.add(method);
            }
        }
        MethodHandle length = lookup.findVirtual(CharSequence.class, "length", MethodType.methodType(int.class));
        handles.addAll(List.of(length, length.bindTo("bound"), new MutableCallSite(length).dynamicInvoker(),
                lookup.findConstructor(Forger.class, MethodType.methodType(void.class)),
                lookup.findGetter(Forger.class, "text", String.class),
                lookup.findSetter(Forger.class, "numbers", long[].class),
                MethodHandles.identity(String.class), MethodHandles.arrayElementGetter(long[].class),
                lookup.findVarHandle(Forger.class, "text", String.class),
                lookup.findVarHandle(Forger.class, "number", int.class),
                MethodHandles.arrayElementVarHandle(long[].class)));
        objects.addAll(handles);
    }

    static void gatherObjects() throws Exception {
        Runnable lambda = () -> {};
        Loader loader = new Loader();
        objects.addAll(List.of(new Forger(), new Object(), "", "Forger", "java.lang.String", "(;[", "堆", 1000, 2000L, 3.0,
                new byte[0], new byte[64], new char[4], new int[3], new long[1], new Object[2], new String[] {"p"},
                new Class<?>[] {long[].class}, new Thread[] {Thread.currentThread()}, new StackTraceElement[2],
                Files.readAllBytes(Path.of("Forger$Loader.class")), Forger.class, Class.class, void.class, int.class,
                long[].class, Runnable.class, lambda.getClass(), lambda, loader, loader.getUnnamedModule(),
                Object.class.getModule(), new Thread(lambda), new Error(), new FileDescriptor(), new Inflater(),
                new Deflater(), ByteBuffer.allocateDirect(64), new WeakReference<>(loader),
                Forger.class.getDeclaredField("text"), Spare.class.getDeclaredField("numbers"),
                Forger.class.getDeclaredConstructor(), new StringBuilder("built")));
        objects.addAll(StackWalker.getInstance().walk(frames -> frames.toList()));
        objects.addAll(ManagementFactory.getMemoryPoolMXBeans());
        objects.addAll(ManagementFactory.getMemoryManagerMXBeans());
        try {
            ofNumbers(null);
        } catch (NullPointerException e) {
            objects.add(e);
        }
    }

    /** With those that reflection keeps quiet about. */
    static List<Field> fieldsOf(Class<?> type) throws Exception {
        if (!fields.containsKey(type)) {
            List<Field> all = new ArrayList<>();
            for (Class<?> each = type; each != null; each = each.getSuperclass())
                all.addAll(List.of((Field[]) declaredFields.invoke(each, false)));
            // In a ring of parents the library itself goes round for ever. Forgeries tries that one.
            all.removeIf(field -> Modifier.isStatic(field.getModifiers()) || field.getName().equals("parent"));
            fields.put(type, all);
        }
        return fields.get(type);
    }

    /** The object, or one that it leads to. */
    static Object near(Object object) throws Exception {
        List<Field> all = fieldsOf(object.getClass());
        Object next = null;
        if (object instanceof Object[] array && array.length > 0) {
            next = array[random.nextInt(array.length)];
        } else if (!all.isEmpty()) {
            Field field = any(all);
            next = field.getType().isPrimitive() ? null : UNSAFE.getReference(object, UNSAFE.objectFieldOffset(field));
        }
        return next == null || random.nextInt(3) == 0 ? object : near(next);
    }

    static long number() {
        return random.nextInt(4) == 0 ? answers[random.nextInt(answers.length)] : NUMBERS[random.nextInt(NUMBERS.length)];
    }

    static Object instanceOf(Class<?> type, List<Object> among) throws Exception {
        for (int i = 0; i < 200; i++) {
            Object object = i % 2 == 0 ? any(among) : near(any(among));
            if (type.isInstance(object)) return object;
        }
        if (type.isArray()) return Array.newInstance(type.getComponentType(), random.nextInt(4));
        return Modifier.isAbstract(type.getModifiers()) || type == Class.class ? null : UNSAFE.allocateInstance(type);
    }

    static Object valueOf(Class<?> type, List<Object> among) throws Exception {
        if (type == boolean.class) return random.nextBoolean();
        if (type == char.class) return (char) number();
        if (type == byte.class || type == short.class) return (byte) number();
        if (type == int.class) return (int) number();
        if (type.isPrimitive()) return number();
        return random.nextInt(10) == 0 ? null : instanceOf(type, among);
    }

    /** Changes one field or element, and gives what undoes that. */
    static Runnable forge(Object object, List<Object> among) throws Exception {
        Class<?> component = object.getClass().getComponentType();
        if (component != null && Array.getLength(object) > 0) {
            int index = random.nextInt(Array.getLength(object));
            Object old = Array.get(object, index);
            Array.set(object, index, valueOf(component, among));
            return new Runnable() {
                public void run() { Array.set(object, index, old); }
            };
        }
        Field field = any(fieldsOf(object.getClass()));
        long offset = UNSAFE.objectFieldOffset(field);
        Class<?> type = field.getType();
        if (!type.isPrimitive()) {
            Object old = UNSAFE.getAndSetReference(object, offset, valueOf(type, among));
            return new Runnable() {
                public void run() { UNSAFE.putReference(object, offset, old); }
            };
        }
        int old = UNSAFE.getAndSetInt(object, offset & ~3, (int) number());
        return new Runnable() {
            public void run() { UNSAFE.putInt(object, offset & ~3, old); }
        };
    }

    static void check(Class<?> type, Object result) {
        if (result == null || type.isPrimitive() || type.isInstance(result)) return;
        System.err.println("a " + result.getClass() + " passed for a " + type);
        Runtime.getRuntime().halt(3);
    }

    /** Each use of a result would go wrong if it had another class. */
    static void callHandle(Object handle, int shape, Forger forger) throws Throwable {
        if (handle instanceof VarHandle variable) {
            switch (shape % 4) {
                case 0 -> check(String.class, (String) variable.get(forger));
                case 1 -> variable.getAndAdd(forger, 1);
                case 2 -> variable.set(forger, "set");
                default -> variable.setVolatile(forger.numbers, 0, -1L);
            }
            return;
        }
        MethodHandle method = (MethodHandle) handle;
        switch (shape) {
            case 0 -> check(String.class, (String) method.invokeExact((Object) forger));
            case 1 -> answers[0] = (long) method.invokeExact(forger.numbers);
            case 2 -> ((Object) method.invokeExact(0x7fffffff)).getClass();
            case 3 -> answers[0] = (int) method.invokeExact(forger, 1e300);
            case 4 -> check(long[].class, (long[]) method.invokeExact(forger));
            case 5 -> answers[0] = (int) method.invokeExact((CharSequence) "exact");
            case 6 -> check(String.class, (String) method.invokeExact(forger));
            case 7 -> check(String.class, (String) method.invokeExact("same"));
            case 8 -> check(Forger.class, (Forger) method.invokeExact());
            default -> method.invokeExact(forger, new long[1]);
        }
    }

    static void forgeSome(List<Object> victims, List<Object> among, List<Runnable> undo) throws Exception {
        for (int left = random.nextInt(4); left > 0 && !victims.isEmpty(); left--) {
            Object victim = near(any(victims));
            if (victim.getClass().isArray() ? Array.getLength(victim) > 0 : !fieldsOf(victim.getClass()).isEmpty())
                undo.add(0, forge(victim, among));
        }
    }

    static void restore(List<Runnable> undo) {
        while (!undo.isEmpty()) undo.remove(0).run();
    }

    static void tryHandle(List<Runnable> undo) throws Throwable {
        Object handle = any(handles);
        Forger forger = new Forger();
        forgeSome(List.of(handle), handles, undo);
        for (int shape = 0; shape < 10; shape++) {
            try {
                callHandle(handle, shape, forger);
                returned++;
            } catch (RuntimeException | InternalError e) {
                threw++;
            }
        }
        check(String.class, forger.text);
        check(long[].class, forger.numbers);
    }

    static void tryNative(List<Runnable> undo) throws Exception {
        Method method = any(natives);
        Class<?>[] types = method.getParameterTypes();
        Object[] arguments = new Object[types.length];
        List<Object> victims = new ArrayList<>();
        Object receiver = Modifier.isStatic(method.getModifiers()) ? null : instanceOf(method.getDeclaringClass(), objects);
        if (receiver != null) victims.add(receiver);
        for (int i = 0; i < types.length; i++) {
            arguments[i] = valueOf(types[i], objects);
            // What Unsafe writes is not put back, so it gets nothing that the rest of the search depends on.
            if (i == 0 && receiver instanceof Unsafe && types[i] == Object.class && arguments[i] != null) arguments[i] = any(spare);
            if (arguments[i] != null && !types[i].isPrimitive()) victims.add(arguments[i]);
        }
        forgeSome(victims, objects, undo);
        Object result = method.invoke(receiver, arguments);
        returned++;
        restore(undo);
        check(method.getReturnType(), result);
        if (result instanceof Number answer) answers[random.nextInt(answers.length)] = answer.longValue();
        else if (result != null && objects.size() < 300) objects.add(result);
    }

    public static void main(String[] args) throws Exception {
        random = new Random(Long.parseLong(args[1]));
        declaredFields = opened(Class.class.getDeclaredMethod("getDeclaredFields0", boolean.class));
        findNatives(Path.of(args[0]));
        gatherHandles();
        gatherObjects();
        for (int round = Integer.parseInt(args[2]); round > 0; round--) {
            List<Runnable> undo = new ArrayList<>();
            try {
                if (round % 8 == 0) tryHandle(undo);
                else tryNative(undo);
            } catch (Throwable e) {
                threw++;
            }
            restore(undo);
        }
        System.gc();
        System.out.println(natives.size() + " natives, " + returned + " returned, " + threw + " threw");
        Runtime.getRuntime().halt(0);
    }
}
