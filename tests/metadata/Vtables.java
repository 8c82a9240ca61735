import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jdk.internal.misc.Unsafe;

/**
 * Runs on HotSpot. Compares its vtable of each class in classes.txt with the Method table panels in the file args[0].
 * The offsets of HotSpot's structures come from the tables that libjvm exports for debuggers.
 */
public class Vtables {
    static final Unsafe UNSAFE = Unsafe.getUnsafe();
    static final Pattern ROW = Pattern.compile("(≈?)(\\d+) (\\S+)\\.([^.(]+)\\(.*?(abstract)?\\W*$");
    static final long CLASS_KLASS_OFFSET = 16;
    static final Map<String, Long> offsets = new HashMap<>();

    /** `owner` is "abstract" for an interface's abstract method, and for the overpass that stands for one. */
    record Slot(String owner, String name, boolean isExact) {
        String getLabel() { return owner + "." + name; }
    }

    static long readExport(String name) throws Exception {
        for (Method method : ClassLoader.class.getDeclaredMethods()) {
            if (method.getName().equals("findNative")) {
                method.setAccessible(true);
                ClassLoader loader = Vtables.class.getClassLoader();
                return UNSAFE.getLong((long) (method.getParameterCount() == 2 ? method.invoke(null, loader, name)
                    : method.invoke(null, loader, Vtables.class, name, name)));
            }
        }
        throw new NoSuchMethodException("ClassLoader.findNative");
    }

    static String readText(long address, int maxLength) {
        byte[] bytes = new byte[maxLength];
        int length = 0;
        while (address != 0 && length < maxLength && (bytes[length] = UNSAFE.getByte(address + length)) != 0) {
            length++;
        }
        return new String(bytes, 0, length, StandardCharsets.UTF_8);
    }

    /** Adds the rows of gHotSpotVMStructs as "Type.field", or those of gHotSpotVMTypes as "Type.Type". */
    static void readTable(String table, String nameColumn, String valueColumn) throws Exception {
        String entry = "gHotSpotVM" + table + "Entry";
        long stride = readExport(entry + "ArrayStride"), type = readExport(entry + "TypeNameOffset");
        long name = readExport(entry + nameColumn + "Offset"), value = readExport(entry + valueColumn + "Offset");
        for (long row = readExport("gHotSpotVM" + table + "s"); UNSAFE.getLong(row + type) != 0; row += stride) {
            offsets.put(readText(UNSAFE.getLong(row + type), 200) + "." + readText(UNSAFE.getLong(row + name), 200),
                UNSAFE.getLong(row + value));
        }
    }

    static long readPointer(long address, String field) {
        return UNSAFE.getLong(address + offsets.get(field));
    }

    static String readSymbol(long symbol) {
        return readText(symbol + offsets.get("Symbol._body"), UNSAFE.getChar(symbol + offsets.get("Symbol._length")));
    }

    static Slot readSlot(long method) throws Exception {
        long constMethod = readPointer(method, "Method._constMethod"), pool = readPointer(constMethod, "ConstMethod._constants");
        int nameIndex = UNSAFE.getChar(constMethod + offsets.get("ConstMethod._name_index"));
        String name = readSymbol(UNSAFE.getLong(pool + offsets.get("ConstantPool.ConstantPool") + nameIndex * 8L));
        String ownerName = readSymbol(readPointer(readPointer(pool, "ConstantPool._pool_holder"), "Klass._name"));
        Class<?> owner = Class.forName(ownerName.replace('/', '.'));
        int access = UNSAFE.getChar(method + offsets.get("Method._access_flags"));
        /* An overpass is public, a bridge and synthetic. Unlike javac's bridges, it has no line numbers. */
        long flagsOffset = offsets.getOrDefault("ConstMethod._flags", offsets.get("ConstMethod._flags._flags"));
        boolean isOverpass = access == 0x1041 && (UNSAFE.getByte(constMethod + flagsOffset) & 1) == 0;
        boolean isAbstract = isOverpass || owner.isInterface() && (access & 0x400) != 0;
        return new Slot(isAbstract ? "abstract" : ownerName.replaceAll(".*/", ""), name, true);
    }

    static List<Slot> readVtable(Class<?> type) throws Exception {
        long klass = UNSAFE.getLong(type, CLASS_KLASS_OFFSET);
        List<Slot> slots = new ArrayList<>();
        for (int i = 0; i < UNSAFE.getInt(klass + offsets.get("Klass._vtable_len")); i++) {
            slots.add(readSlot(UNSAFE.getLong(klass + offsets.get("InstanceKlass.InstanceKlass") + i * 8L)));
        }
        return slots;
    }

    static List<List<Slot>> readPanels(Path file) throws Exception {
        List<List<Slot>> panels = new ArrayList<>();
        for (String line : Files.readAllLines(file)) {
            Matcher row = ROW.matcher(line);
            if (!row.find()) {
                continue;
            }
            if (row.group(2).equals("0")) {
                panels.add(new ArrayList<>());
            }
            panels.get(panels.size() - 1).add(new Slot(row.group(5) != null ? "abstract" : row.group(3), row.group(4), row.group(1).isEmpty()));
        }
        return panels;
    }

    /** The slots that each superclass adds must hold the same methods, and an exact slot the very same one. */
    static boolean agrees(Class<?> type, List<Slot> expected, List<Slot> shown) throws Exception {
        if (expected.size() != shown.size()) {
            return false;
        }
        for (Class<?> holder = type; holder != null; holder = holder.getSuperclass()) {
            int length = readVtable(holder).size();
            if (!expected.stream().limit(length).map(Slot::getLabel).sorted().toList()
                    .equals(shown.stream().limit(length).map(Slot::getLabel).sorted().toList())) {
                return false;
            }
        }
        for (int i = 0; i < shown.size(); i++) {
            if (shown.get(i).isExact && !shown.get(i).equals(expected.get(i))) {
                return false;
            }
        }
        return true;
    }

    public static void main(String[] args) throws Exception {
        System.load(System.getProperty("java.home") + "/lib/server/libjvm.so");
        readTable("Struct", "FieldName", "Offset");
        readTable("Type", "TypeName", "Size");
        List<String> names = Files.readAllLines(Path.of("classes.txt"));
        List<List<Slot>> panels = readPanels(Path.of(args[0]));
        int agreeingCount = 0;
        for (int i = 0; i < names.size(); i++) {
            Class<?> type = Class.forName(names.get(i));
            List<Slot> expected = readVtable(type), shown = panels.get(i);
            if (agrees(type, expected, shown)) {
                agreeingCount++;
            } else {
                System.out.println(type + "\n  HotSpot " + expected.stream().map(Slot::getLabel).toList()
                    + "\n  shown   " + shown.stream().map(slot -> (slot.isExact ? "" : "~") + slot.getLabel()).toList());
            }
        }
        System.out.println(agreeingCount + " classes agree");
    }
}
