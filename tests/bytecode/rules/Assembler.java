import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Turns the cases into class files, with no check of its own. README.md gives the notation. */
public class Assembler {
    record Opcode(int code, String operands) {}

    static final Map<String, Opcode> OPCODES = new HashMap<>();
    static final List<String> FLAGS = List.of("public", "private", "protected", "static", "final", "synchronized",
            "volatile", "transient", "native", "interface", "abstract", "strict", "synthetic", "annotation", "enum");
    static final List<String> FRAME_TYPES = List.of("top", "I", "F", "D", "J", "null", "this");
    static final String LOOKUP = "Ljava/lang/invoke/MethodHandles$Lookup;";

    static class Bytes extends ByteArrayOutputStream {
        Bytes u1(int value) {
            write(value);
            return this;
        }

        Bytes u2(int value) {
            return u1(value >> 8).u1(value);
        }

        Bytes u4(int value) {
            return u2(value >> 16).u2(value);
        }

        Bytes add(Bytes other) {
            writeBytes(other.toByteArray());
            return this;
        }

        Bytes table(List<Bytes> rows) {
            u2(rows.size());
            rows.forEach(this::add);
            return this;
        }
    }

    static class Words extends ArrayDeque<String> {
        Words(String statement) {
            super(List.of(statement.trim().split(" +")));
        }

        boolean skip(String word) {
            return word.equals(peek()) && pop() != null;
        }

        int number() {
            return Integer.decode(pop());
        }

        int flags() {
            int flags = 0;
            while (!isEmpty() && FLAGS.contains(peek())) {
                flags |= 1 << FLAGS.indexOf(pop());
            }
            return flags;
        }
    }

    final Bytes pool = new Bytes();
    final Map<String, Integer> indexes = new HashMap<>();
    final List<Bytes> bootstraps = new ArrayList<>();
    final Map<String, Integer> labels = new HashMap<>();
    int poolCount = 1;

    int entry(Bytes entry) {
        return indexes.computeIfAbsent(entry.toString(StandardCharsets.ISO_8859_1), key -> {
            pool.add(entry);
            int index = poolCount;
            poolCount += key.charAt(0) == 5 ? 2 : 1;
            return index;
        });
    }

    int text(String text) {
        Bytes entry = new Bytes().u1(1);
        try {
            new DataOutputStream(entry).writeUTF(text);
        } catch (IOException e) {
            throw new IllegalArgumentException(e);
        }
        return entry(entry);
    }

    int type(String name) {
        return entry(new Bytes().u1(7).u2(text(name)));
    }

    int nameAndType(String member) {
        int split = member.contains("(") ? member.indexOf('(') : member.indexOf(':');
        return entry(new Bytes().u1(12).u2(text(member.substring(0, split)))
                .u2(text(member.substring(split).replaceFirst("^:", ""))));
    }

    int member(String word, boolean ofInterface) {
        int tag = !word.contains("(") ? 9 : word.startsWith("@") != ofInterface ? 11 : 10;
        String[] parts = word.replaceFirst("^@", "").split("\\.", 2);
        return entry(new Bytes().u1(tag).u2(type(parts[0])).u2(nameAndType(parts[1])));
    }

    int dynamic(int tag, Words words) {
        int number = bootstraps.size();
        int index = entry(new Bytes().u1(tag).u2(number).u2(nameAndType(words.pop())));
        Bytes bootstrap = new Bytes().u2(constant(words));
        bootstraps.add(bootstrap);
        List<Bytes> arguments = new ArrayList<>();
        while (!words.isEmpty()) {
            arguments.add(new Bytes().u2(words.skip("itself") ? index : constant(words)));
        }
        bootstrap.table(arguments);
        return index;
    }

    int constant(Words words) {
        String word = words.pop();
        return switch (word) {
            case "text" -> text(words.pop());
            case "int" -> entry(new Bytes().u1(3).u4(words.number()));
            case "long" -> entry(new Bytes().u1(5).u4(0).u4(words.number()));
            case "string" -> entry(new Bytes().u1(8).u2(text(words.pop())));
            case "class" -> type(words.pop());
            case "type" -> entry(new Bytes().u1(16).u2(text(words.pop())));
            case "handle" -> {
                int kind = words.number();
                yield entry(new Bytes().u1(15).u1(kind).u2(member(words.pop(), kind == 9)));
            }
            case "dynamic" -> dynamic(17, words);
            default -> Integer.decode(word);
        };
    }

    Bytes attribute(String name, Bytes body) {
        return new Bytes().u2(text(name)).u4(body.size()).add(body);
    }

    Bytes attribute(Words words) {
        String name = words.pop();
        Bytes body = new Bytes();
        while (!words.isEmpty()) {
            body.u2(constant(words));
        }
        return attribute(name, body);
    }

    int label(String name) {
        return labels.getOrDefault(name, 0);
    }

    void instruction(Words words, Bytes code) {
        String name = words.pop();
        Opcode opcode = OPCODES.get(name);
        int pc = code.size();
        code.u1(opcode.code);
        switch (opcode.operands) {
            case "BYTE", "LOCAL", "ARRAY_TYPE" -> code.u1(words.number());
            case "SHORT" -> code.u2(words.number());
            case "INCREMENT" -> code.u1(words.number()).u1(words.number());
            case "BRANCH" -> code.u2(label(words.pop()) - pc);
            case "POOL_BYTE" -> code.u1(constant(words));
            case "POOL" -> code.u2(name.startsWith("ldc") ? constant(words)
                    : words.peek().contains(".") ? member(words.pop(), false) : type(words.pop()));
            case "DIMENSIONS" -> code.u2(type(words.pop())).u1(words.number());
            case "INTERFACE_CALL" -> code.u2(member(words.pop(), true)).u1(words.number()).u1(0);
            case "DYNAMIC_CALL" -> code.u2(dynamic(18, words)).u2(0);
            default -> {}
        }
    }

    List<Bytes> frameTypes(Words words) {
        List<Bytes> types = new ArrayList<>();
        while (!words.isEmpty() && !words.skip("/")) {
            String word = words.pop();
            types.add(FRAME_TYPES.contains(word) ? new Bytes().u1(FRAME_TYPES.indexOf(word))
                    : word.startsWith("new:") ? new Bytes().u1(8).u2(label(word.substring(4)))
                    : new Bytes().u1(7).u2(type(word)));
        }
        return types;
    }

    Bytes code(List<String> statements) {
        Bytes code = new Bytes();
        List<Bytes> handlers = new ArrayList<>(), frames = new ArrayList<>(), attributes = new ArrayList<>();
        int maxStack = 8, maxLocals = 8, lastFrame = -1;
        for (String statement : statements) {
            Words words = new Words(statement);
            if (words.peek().endsWith(":")) {
                labels.put(words.pop().replace(":", ""), code.size());
            }
            if (words.skip("limits")) {
                maxStack = words.number();
                maxLocals = words.number();
            } else if (words.skip("frame")) {
                frames.add(new Bytes().u1(255).u2(code.size() - lastFrame - 1).table(frameTypes(words))
                        .table(frameTypes(words)));
                lastFrame = code.size();
            } else if (words.skip("catch")) {
                handlers.add(new Bytes().u2(label(words.pop())).u2(label(words.pop())).u2(label(words.pop()))
                        .u2(words.isEmpty() ? 0 : type(words.pop())));
            } else if (words.skip("attribute")) {
                attributes.add(attribute(words));
            } else if (words.skip("bytes")) {
                words.forEach(word -> code.u1(Integer.decode(word)));
            } else if (!words.isEmpty()) {
                instruction(words, code);
            }
        }
        if (!frames.isEmpty()) {
            attributes.add(attribute("StackMapTable", new Bytes().table(frames)));
        }
        return new Bytes().u2(maxStack).u2(maxLocals).u4(code.size()).add(code).table(handlers).table(attributes);
    }

    Bytes method(String line) {
        List<String> statements = List.of(line.split(", "));
        Words words = new Words(statements.get(0));
        Bytes method = new Bytes().u2(words.flags());
        int split = words.peek().indexOf('(');
        method.u2(text(words.peek().substring(0, split))).u2(text(words.peek().substring(split)));
        if (statements.size() == 1) {
            return method.u2(0);
        }
        List<String> body = statements.subList(1, statements.size());
        code(body); // finds the labels
        return method.u2(1).add(attribute("Code", code(body)));
    }

    Bytes field(Words words) {
        Bytes field = new Bytes().u2(words.flags());
        String[] parts = words.pop().split(":");
        field.u2(text(parts[0])).u2(text(parts[1]));
        return field.table(words.isEmpty() ? List.of() : List.of(attribute(words)));
    }

    /** Takes one class from the front of `lines`, and writes it under `folder`. */
    void assemble(Deque<String> lines, int version, Path folder) throws IOException {
        Words header = new Words(lines.pop());
        Path place = folder.resolve(header.pop().replace("class", "child"));
        int flags = header.flags();
        boolean isInterface = (flags & 0x200) != 0, needsConstructor = !isInterface;
        String name = header.pop(), superclass = header.skip("extends") ? header.pop() : "java/lang/Object";
        Bytes body = new Bytes().u2(flags | (isInterface ? 0x400 : 0x20)).u2(type(name)).u2(type(superclass));
        header.skip("implements");
        body.table(header.stream().map(word -> new Bytes().u2(type(word))).toList());

        List<Bytes> fields = new ArrayList<>(), methods = new ArrayList<>(), attributes = new ArrayList<>();
        while (!lines.isEmpty() && lines.peek().startsWith(" ")) {
            String[] line = lines.pop().trim().split(" ", 2);
            needsConstructor &= !line[1].split(", ")[0].contains("<init>");
            switch (line[0]) {
                case "field" -> fields.add(field(new Words(line[1])));
                case "attribute" -> attributes.add(attribute(new Words(line[1])));
                default -> methods.add(method(line[1]));
            }
        }
        if (needsConstructor) {
            methods.add(method("public <init>()V, aload_0, invokespecial " + superclass + ".<init>()V, return"));
        }
        if (!bootstraps.isEmpty()) {
            attributes.add(attribute("BootstrapMethods", new Bytes().table(bootstraps)));
        }
        body.table(fields).table(methods).table(attributes);
        Path file = place.resolve(name + ".class");
        Files.createDirectories(file.getParent());
        Files.write(file, new Bytes().u4(0xCAFEBABE).u2(0).u2(version).u2(poolCount).add(pool).add(body).toByteArray());
    }

    static String expand(String text) {
        return text.replaceAll("(?m)^#.*\n", "").replaceAll(",\n +", ", ")
                .replace("HIDDEN", "run, invokestatic java/lang/invoke/MethodHandles.lookup()" + LOOKUP
                        + ", invokestatic Cases.runHidden(" + LOOKUP + ")LObject;, areturn")
                .replace("FIRST", "handle 6 Cases.first(" + LOOKUP + "LString;LObject;[LObject;)LObject;")
                .replaceAll("(?m)^run, ", "class public T\n  run, ")
                .replaceAll("(?m)^  run, ", "  method public static run()LObject;, ")
                .replaceAll("make ([^,\\s]+)", "new $1, dup, invokespecial $1.<init>()V")
                .replaceAll("give ([^,\\s]+)", "ldc string $1, areturn")
                .replaceAll("(?<=L|[ @])(Object|String|Throwable|Error|Exception|Cloneable|Runnable)\\b(?!/)",
                        "java/lang/$1");
    }

    /** Each version of a case gets a numbered folder, and a line in the index. */
    static void assembleCase(String text, Path folder, List<String> index) throws IOException {
        String[] parts = text.split("\n", 2), heading = parts[0].split(" \\| ");
        for (String column : List.of(heading).subList(1, heading.length)) {
            String[] versionsAndOutcome = column.split(" (?!\\d\\d )", 2);
            for (String version : versionsAndOutcome[0].split(" ")) {
                Deque<String> lines = new ArrayDeque<>(expand(parts[1]).lines().filter(l -> !l.isBlank()).toList());
                while (!lines.isEmpty()) {
                    new Assembler().assemble(lines, Integer.parseInt(version), folder.resolve("" + index.size()));
                }
                index.add(heading[0] + ", version " + version + "\t" + versionsAndOutcome[1]);
            }
        }
    }

    /** Arguments: the opcode table, the folder to fill, and files of cases. */
    public static void main(String[] args) throws IOException {
        Pattern.compile("OPCODE\\((\\w+), +(\\d+), (\\w+)").matcher(Files.readString(Path.of(args[0]))).results()
                .forEach(row -> OPCODES.put(row.group(1), new Opcode(Integer.parseInt(row.group(2)), row.group(3))));
        List<String> index = new ArrayList<>();
        for (String file : List.of(args).subList(2, args.length)) {
            String[] cases = Files.readString(Path.of(file)).split("(?m)^== ");
            for (int i = 1; i < cases.length; i++) {
                assembleCase(cases[i], Path.of(args[1]), index);
            }
        }
        Files.write(Path.of(args[1], "index"), index);
    }
}
