import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/**
 * Writes random interfaces and classes in the packages p0 and p1, and lists them in classes.txt with some of the JDK's.
 * The names i0 to i5 are for public methods that interfaces declare; c0 to c5 are for methods of any access.
 */
public class Hierarchies {
    static final int INTERFACE_COUNT = 24, CLASS_COUNT = 200;
    static final String[] ACCESS = {"private", "", "protected", "public"};
    static final int PRIVATE = 0, PACKAGE = 1;
    static final List<String> LIBRARY = List.of("java.lang.Object", "java.lang.String", "java.lang.Number",
        "java.lang.Integer", "java.lang.Thread", "java.lang.Enum", "java.lang.RuntimeException", "java.lang.StringBuilder",
        "java.util.AbstractCollection", "java.util.AbstractList", "java.util.ArrayList", "java.util.LinkedList",
        "java.util.AbstractQueue", "java.util.LinkedHashMap", "java.util.TreeMap", "java.util.TimerTask",
        "java.io.PrintStream", "java.io.Reader", "java.nio.channels.FileChannel", "java.time.LocalDate");
    static final Random RANDOM = new Random(1);

    record Declaration(int packageIndex, String name, int access, boolean isFinal) {}

    /** `interfaces` has all superinterfaces, and for an interface also itself. */
    record Type(String name, boolean isFinal, List<Declaration> methods, List<Integer> interfaces) {}

    static final List<Type> interfaces = new ArrayList<>(), classes = new ArrayList<>();
    static final Map<Integer, Map<String, Boolean>> isDefaultByInterface = new HashMap<>();

    static void writeSource(String name, String text) throws Exception {
        Path path = Path.of(name.replace('.', '/') + ".java");
        Files.createDirectories(path.getParent());
        Files.writeString(path, "package " + path.getParent() + "; " + text);
    }

    /** Adds random interfaces to `all`, and returns the clause that names them. */
    static String chooseInterfaces(String keyword, List<Integer> all) {
        List<String> names = new ArrayList<>();
        for (int count = interfaces.isEmpty() ? 0 : RANDOM.nextInt(3); count > 0; count--) {
            Type chosen = interfaces.get(RANDOM.nextInt(interfaces.size()));
            if (!names.contains(chosen.name)) {
                names.add(chosen.name);
                all.addAll(chosen.interfaces);
            }
        }
        return names.isEmpty() ? "" : " " + keyword + " " + String.join(", ", names);
    }

    /** For each method name, whether its most specific declarations in `all` are defaults. */
    static Map<String, List<Boolean>> findInherited(List<Integer> all) {
        Map<String, List<Boolean>> found = new TreeMap<>();
        all.stream().distinct().forEach(index -> isDefaultByInterface.get(index).forEach((name, isDefault) -> {
            if (all.stream().noneMatch(other -> !other.equals(index) && interfaces.get(other).interfaces.contains(index)
                    && isDefaultByInterface.get(other).containsKey(name))) {
                found.computeIfAbsent(name, key -> new ArrayList<>()).add(isDefault);
            }
        }));
        return found;
    }

    static boolean hasConflict(List<Boolean> declarations) {
        return declarations.size() > 1 && declarations.contains(true);
    }

    static void generateInterface(int index) throws Exception {
        List<Integer> all = new ArrayList<>();
        StringBuilder text = new StringBuilder("public interface I" + index + chooseInterfaces("extends", all) + " {");
        Map<String, List<Boolean>> inherited = findInherited(all);
        Map<String, Boolean> declared = new HashMap<>();
        for (int i = 0; i < 6; i++) {
            if (RANDOM.nextInt(4) == 0 || hasConflict(inherited.getOrDefault("i" + i, List.of()))) {
                declared.put("i" + i, index >= INTERFACE_COUNT / 2 && RANDOM.nextBoolean());
                text.append(declared.get("i" + i) ? " default void i" + i + "() {}" : " void i" + i + "();");
            }
        }
        text.append(RANDOM.nextInt(5) == 0 ? " boolean equals(Object other); }" : " }");
        all.add(index);
        isDefaultByInterface.put(index, declared);
        interfaces.add(new Type("p0.I" + index, false, List.of(), all));
        writeSource("p0.I" + index, text.toString());
    }

    static void generateClass(int index) throws Exception {
        int packageIndex = RANDOM.nextInt(2);
        Type parent = index > 0 && RANDOM.nextInt(4) > 0 ? classes.get(RANDOM.nextInt(index)) : null;
        parent = parent != null && parent.isFinal ? null : parent;
        List<Integer> all = new ArrayList<>(parent == null ? List.of() : parent.interfaces);
        List<Declaration> methods = new ArrayList<>(parent == null ? List.of() : parent.methods);
        boolean isFinal = RANDOM.nextInt(6) == 0;
        StringBuilder text = new StringBuilder("public " + (isFinal ? "final" : "abstract") + " class C" + index
            + (parent == null ? "" : " extends " + parent.name) + chooseInterfaces("implements", all) + " {");
        Map<String, List<Boolean>> inherited = findInherited(all);
        for (int i = 0; i < 12; i++) {
            String name = (i < 6 ? "i" : "c") + i % 6;
            List<Declaration> visible = methods.stream().filter(method -> method.name.equals(name)
                && (method.access > PACKAGE || method.access == PACKAGE && method.packageIndex == packageIndex)).toList();
            List<Boolean> declarations = inherited.getOrDefault(name, List.of());
            boolean isRequired = visible.isEmpty() && (hasConflict(declarations) || isFinal && declarations.contains(false));
            if (visible.stream().anyMatch(Declaration::isFinal) || !isRequired && RANDOM.nextInt(4) > 0) {
                continue;
            }
            int least = i < 6 ? 3 : visible.stream().mapToInt(Declaration::access).max().orElse(PRIVATE);
            Declaration method = new Declaration(packageIndex, name, least + RANDOM.nextInt(4 - least), RANDOM.nextInt(6) == 0);
            methods.add(method);
            text.append(" " + ACCESS[method.access] + (method.isFinal ? " final" : "") + " void " + name + "() {}");
        }
        classes.add(new Type("p" + packageIndex + ".C" + index, isFinal, methods, all));
        writeSource("p" + packageIndex + ".C" + index, text + " }");
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < INTERFACE_COUNT; i++) {
            generateInterface(i);
        }
        for (int i = 0; i < CLASS_COUNT; i++) {
            generateClass(i);
        }
        List<String> names = new ArrayList<>(LIBRARY);
        classes.forEach(type -> names.add(type.name));
        Files.write(Path.of("classes.txt"), names);
    }
}
