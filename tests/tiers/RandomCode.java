import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Writes a class of valid but senseless bytecode, in Jasmin: RandomCode SEED writes RandomSEED.j.
 *
 * <p>It does what javac never would: it branches and calls with values on the stack, shuffles them, and overwrites
 * variables that have just been loaded. The types are I, J, F, D, and A for an instance of the class itself.
 */
public class RandomCode {
    record Callee(String name, boolean isStatic, String parameters, char result) {}

    static final String TYPES = "IIIJFDA";
    static final String[] CONDITIONS = {"eq", "ne", "lt", "ge", "gt", "le"};
    static final String[][] SHUFFLES = {
        {"pop", "a", ""}, {"pop2", "ab", ""}, {"dup", "a", "aa"}, {"dup_x1", "ab", "bab"}, {"swap", "ab", "ba"},
        {"dup_x2", "abc", "cabc"}, {"dup2", "ab", "abab"}, {"dup2_x1", "abc", "bcabc"}, {"dup2_x2", "abcd", "cdabcd"},
    };

    final Random random;
    final String name;
    final StringBuilder out = new StringBuilder();
    final List<Callee> callees = new ArrayList<>();
    /** A letter for each slot; the second of a long or double is a dot. */
    String stack, locals;
    char result;
    int labels;

    RandomCode(int seed) {
        random = new Random(seed);
        name = "Random" + seed;
    }

    void emit(String format, Object... arguments) {
        out.append(format.formatted(arguments)).append('\n');
    }

    <T> T pick(T[] choices) {
        return choices[random.nextInt(choices.length)];
    }

    char pick(String letters) {
        return letters.charAt(random.nextInt(letters.length()));
    }

    static String slots(char type) {
        return type == 'J' || type == 'D' ? type + "." : "ZBCS".indexOf(type) >= 0 ? "I" : type == 'V' ? "" : "" + type;
    }

    static char prefix(char type) {
        return type == 'J' ? 'l' : Character.toLowerCase(slots(type).charAt(0));
    }

    String descriptor(char type) {
        return type == 'A' ? "L" + name + ";" : "" + type;
    }

    String signature(Callee callee) {
        StringBuilder text = new StringBuilder(callee.name + "(");
        callee.parameters.chars().forEach(type -> text.append(descriptor((char) type)));
        return text + ")" + descriptor(callee.result);
    }

    /** Emits an instruction, after whatever it takes to have these types on top of the stack. */
    void apply(String pops, char pushes, String format, Object... arguments) {
        String wanted = "";
        for (char type : pops.toCharArray()) {
            wanted += slots(type);
        }
        if (!stack.endsWith(wanted)) {
            pops.chars().forEach(type -> produce(slots((char) type).charAt(0)));
        }
        emit(format, arguments);
        stack = stack.substring(0, stack.length() - wanted.length()) + slots(pushes);
    }

    int variable(char type) {
        int slot = locals.indexOf(type, random.nextInt(locals.length()));
        return slot >= 0 ? slot : locals.indexOf(type);
    }

    void produce(char type) {
        int slot = variable(type);
        if (slot >= 0 && random.nextInt(4) > 0) {
            emit("%cload %d", prefix(type), slot);
        } else if (type != 'A') {
            int value = random.nextInt(4) == 0 ? random.nextInt(1 << 20) : random.nextInt(9) - 1;
            emit(type == 'I' ? "ldc %d" : type == 'J' ? "ldc2_w %dL" : type == 'F' ? "ldc %d.5F" : "ldc2_w %d.25", value);
        } else if (random.nextInt(30) == 0) {
            emit("aconst_null");
        } else {
            emit("new %s\ndup\ninvokespecial %s/<init>()V", name, name);
        }
        stack += slots(type);
    }

    char top() {
        String types = stack.replace(".", "");
        return types.isEmpty() ? pick(TYPES) : types.charAt(types.length() - 1);
    }

    void arithmetic(char type) {
        String[] names = "IJ".indexOf(type) >= 0
                ? new String[] {"add", "sub", "mul", "xor", "or", "and", "add", "sub", "xor", "div", "rem"}
                : new String[] {"add", "sub", "mul", "div"};
        char other = pick("IJFD");
        switch (random.nextInt(6)) {
            case 0 -> apply("" + type, other, other == type ? "%cneg" : "%c2%c", prefix(type), prefix(other));
            case 1 -> apply(type == 'J' ? "JI" : "II", type == 'J' ? 'J' : 'I', "%c%s", type == 'J' ? 'l' : 'i',
                    pick(new String[] {"shl", "shr", "ushr"}));
            default -> {
                if (random.nextBoolean()) {
                    produce(type);
                }
                apply("" + type + type, type, "%c%s", prefix(type), pick(names));
            }
        }
    }

    void shuffle() {
        String[] shuffle = pick(SHUFFLES);
        int base = stack.length() - shuffle[1].length(), moved = shuffle[0].matches("(pop|dup)2.*") ? 2 : 1;
        if (base < 0 || stack.charAt(base) == '.' || stack.charAt(stack.length() - moved) == '.') {
            return;
        }
        emit(shuffle[0]);
        String popped = stack.substring(base);
        stack = stack.substring(0, base);
        shuffle[2].chars().forEach(letter -> stack += popped.charAt(letter - 'a'));
    }

    void access() {
        char type = pick("ZBCSIJFDA");
        String field = name + "/%s" + type + " " + descriptor(type);
        switch (random.nextInt(7)) {
            case 0, 1 -> apply("A", type, "getfield " + field, "f");
            case 2 -> apply("A" + type, 'V', "putfield " + field, "f");
            case 3 -> apply("", type, "getstatic " + field, "s");
            case 4 -> apply("" + type, 'V', "putstatic " + field, "s");
            case 5 -> apply("A", 'I', "instanceof %s", name);
            default -> apply("I", 'I', "bipush 31\niand\nbipush 30\nnewarray int\ndup\niconst_3\niconst_5\niastore\nswap\niaload");
        }
    }

    void call(Callee callee) {
        apply((callee.isStatic ? "" : "A") + callee.parameters, callee.result, "invoke%s %s/%s",
                callee.isStatic ? "static" : "virtual", name, signature(callee));
    }

    /** Leaves exactly these types on the stack. */
    void reshape(String wanted) {
        while (!wanted.startsWith(stack)) {
            char type = top();
            apply("" + type, 'V', variable(type) >= 0 ? "%cstore %d" : slots(type).length() == 2 ? "pop2" : "pop",
                    prefix(type), variable(type));
        }
        wanted.substring(stack.length()).replace(".", "").chars().forEach(type -> produce((char) type));
    }

    void leave() {
        apply(result == 'V' ? "" : "" + result, 'V', result == 'V' ? "return" : prefix(result) + "return");
    }

    void branch(int depth) {
        int other = labels++, end = labels++;
        char type = top();
        String condition = pick(CONDITIONS);
        if (type == 'A') {
            apply("A", 'V', "%s L%d", random.nextBoolean() ? "ifnull" : "ifnonnull", other);
        } else if (type != 'I') {
            apply("" + type + type, 'V', "%ccmp%s\nif%s L%d", prefix(type), type == 'J' ? "" : pick("lg"), condition, other);
        } else {
            switch (random.nextInt(5)) {
                case 0 -> apply("I", 'V', "tableswitch 0 1\nL%d\nS%<d\ndefault: L%<d\nS%<d:", other);
                case 1 -> apply("I", 'V', "lookupswitch\n-1: L%d\n3: L%<d\ndefault: S%<d\nS%<d:", other);
                case 2 -> apply("II", 'V', "if_icmp%s L%d", condition, other);
                default -> apply("I", 'V', "if%s L%d", condition, other);
            }
        }
        String before = stack;
        block(random.nextInt(4), depth + 1);
        String after = stack;
        if (random.nextInt(4) == 0) {
            leave();
        } else {
            emit("goto L%d", end);
        }
        emit("L%d:", other);
        stack = before;
        block(random.nextInt(3), depth + 1);
        reshape(after);
        emit("L%d:", end);
    }

    void block(int length, int depth) {
        for (int i = 0; i < length; i++) {
            char type = top();
            int choice = stack.length() > 12 ? 1 : random.nextInt(12);
            if (choice == 0) {
                produce(pick(TYPES));
            } else if (choice == 1 && variable(type) >= 0) {
                apply("" + type, 'V', "%cstore %d", prefix(type), variable(type));
            } else if (choice == 2 && variable('I') >= 0) {
                emit("iinc %d %d", variable('I'), random.nextInt(7) - 3);
            } else if (choice <= 4) {
                shuffle();
            } else if (choice == 5) {
                access();
            } else if (choice <= 7 && depth < 3) {
                branch(depth);
            } else if (choice <= 9 && !callees.isEmpty()) {
                call(callees.get(random.nextInt(Math.min(callees.size(), 16))));
            } else {
                arithmetic(type == 'A' ? 'I' : type);
            }
        }
    }

    void method(int length) {
        String parameters = "";
        for (int i = random.nextInt(4); i >= 0; i--) {
            parameters += pick(TYPES);
        }
        Callee callee = new Callee("m" + callees.size(), random.nextBoolean(), parameters, pick("IIZZBCSJFDAV"));
        emit(".method %s%s%s", callee.isStatic ? "static " : "", random.nextInt(10) == 0 ? "synchronized " : "",
                signature(callee));
        stack = "";
        locals = callee.isStatic ? "" : "A";
        parameters.chars().forEach(type -> locals += slots((char) type));
        result = callee.result;
        emit(".limit stack 120\n.limit locals %d", locals.length() + 2);
        char extra = pick(TYPES);
        apply("" + extra, 'V', "%cstore %d", prefix(extra), locals.length());
        locals += slots(extra);
        block(length, 0);
        leave();
        emit(".end method");
        callees.add(callee);
    }

    /** Calls each method in each turn of a loop, and prints a sum of what they return and throw. */
    void driver() {
        emit(".method public static main([Ljava/lang/String;)V\n.limit stack 40\n.limit locals 9");
        emit("iconst_0\nistore 0\nlconst_0\nlstore 7\nLoop:\niload 0\ni2l\nlstore 1\niload 0\ni2f\nfstore 3");
        emit("iload 0\nineg\ni2d\ndstore 4\nnew %s\ndup\ninvokespecial %<s/<init>()V\nastore 6", name);
        locals = "IJ.FD.A";
        for (Callee callee : callees) {
            stack = "";
            emit(".catch java/lang/RuntimeException from T%s to C%<s using C%<s\nT%<s:", callee.name);
            call(callee);
            emit(switch (slots(callee.result)) {
                case "" -> "lconst_1";
                case "A" -> "instanceof " + name + "\ni2l";
                case "J." -> "nop";
                default -> prefix(callee.result) + "2l";
            });
            emit("goto E%s\nC%<s:\npop\nldc2_w 77L\nE%<s:\nlload 7\nldc2_w 31L\nlmul\nladd\nlstore 7", callee.name);
        }
        emit("iinc 0 1\niload 0\nbipush 60\nif_icmplt Loop");
        emit("getstatic java/lang/System/out Ljava/io/PrintStream;\nlload 7");
        emit("invokevirtual java/io/PrintStream/println(J)V\nreturn\n.end method");
    }

    String write() {
        emit(".class public %s\n.super java/lang/Object", name);
        for (char type : "ZBCSIJFDA".toCharArray()) {
            emit(".field f%c %s\n.field static s%1$c %2$s", type, descriptor(type));
        }
        emit(".method <init>()V\n.limit stack 1\n.limit locals 1\naload_0");
        emit("invokespecial java/lang/Object/<init>()V\nreturn\n.end method");
        for (int i = 0; i < 60; i++) {
            method(i < 16 ? 1 + random.nextInt(5) : 5 + random.nextInt(25));
        }
        driver();
        return out.toString();
    }

    public static void main(String[] seeds) throws IOException {
        for (String seed : seeds) {
            Files.writeString(Path.of("Random" + seed + ".j"), new RandomCode(Integer.parseInt(seed)).write());
        }
    }
}
