import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * Compiles lessons: Jasmin sources (.j) and Java to classes, and each C file NAME.c to libNAME.so.
 *
 * <pre>
 * java Compile.java course LESSONS OUTPUT    all of them, for the build, so that javac starts only once
 * java Compile.java lesson LESSON CLASSES    one
 * </pre>
 *
 * <p>Each lesson of the course gets a folder that is named for a digest of its sources, where tui/lesson/compiled.c
 * looks for it. The classes are made for the oldest JDK that jvmscope takes, so they run on every one.
 */
public class Compile {
    public static void main(String[] args) throws Exception {
        Path from = Path.of(args[1]);
        Path to = Files.createDirectories(Path.of(args[2]));
        try {
            if (args[0].equals("course")) {
                compileCourse(from, to);
            } else {
                compile(from, to);
            }
        } catch (IOException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }

    static void compileCourse(Path lessons, Path output) throws Exception {
        List<Path> stale = new ArrayList<>(list(Files.list(output)));
        for (Path lesson : list(Files.list(lessons).filter(Files::isDirectory))) {
            Path classes = output.resolve(digest(lesson));
            if (!stale.remove(classes) && !Files.exists(classes)) {
                Path draft = output.resolve("draft");
                remove(draft);
                compile(lesson, Files.createDirectory(draft));
                Files.move(draft, classes);
            }
        }
        for (Path folder : stale) {
            remove(folder);
        }
    }

    static List<Path> list(Stream<Path> paths) {
        try (paths) {
            return paths.sorted().toList();
        }
    }

    static List<Path> sources(Path lesson, String endings) throws IOException {
        String name = "[^.].*\\.(" + endings + ")";
        return list(Files.walk(lesson).filter(Files::isRegularFile)
                .filter(path -> path.getFileName().toString().matches(name)));
    }

    static String digest(Path lesson) throws Exception {
        MessageDigest digest = MessageDigest.getInstance("SHA-1");
        for (Path source : sources(lesson, "java|j|c")) {
            digest.update(lesson.relativize(source).toString().getBytes(StandardCharsets.UTF_8));
            digest.update(Files.readAllBytes(source));
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    static void compile(Path lesson, Path classes) throws Exception {
        for (Path source : sources(lesson, "java|j|c")) {
            Path copy = classes.resolve(lesson.relativize(source));
            Files.createDirectories(copy.getParent());
            Files.copy(source, copy);
        }
        // Jasmin exits with 0 after an error, so a failure is known by the lack of a class.
        for (Path source : sources(lesson, "j")) {
            int before = sources(classes, "class").size();
            run("jasmin", "-d", classes.toString(), source.toString());
            require(sources(classes, "class").size() > before, source);
        }
        Path include = Path.of(System.getProperty("java.home"), "include");
        for (Path source : sources(lesson, "c")) {
            Path library = classes.resolve("lib" + source.getFileName().toString().replaceFirst("c$", "so"));
            require(run("cc", "-shared", "-fPIC", "-O1", "-I" + include, "-I" + include.resolve("linux"), "-o",
                    library.toString(), source.toString()), source);
        }
        // javac takes a class of a java.* package only as a part of java.base. It comes last, so that nothing uses it.
        Path forged = lesson.resolve("java");
        javac(lesson, classes, path -> !path.startsWith(forged), "-cp", classes + ":" + lesson);
        javac(lesson, classes, path -> path.startsWith(forged), "--patch-module", "java.base=" + lesson);
    }

    static void javac(Path lesson, Path classes, Predicate<Path> chosen, String flag, String value) throws IOException {
        List<String> files = sources(lesson, "java").stream().filter(chosen).map(Path::toString).toList();
        String[] arguments = Stream.concat(Stream.of("-g", "--release", "17", "-encoding", "UTF-8", "-proc:none",
                "-nowarn", "-Xlint:none", flag, value, "-d", classes.toString()), files.stream())
                .toArray(String[]::new);
        require(files.isEmpty() || ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments) == 0, lesson);
    }

    static boolean run(String... command) throws Exception {
        return new ProcessBuilder(command).inheritIO().start().waitFor() == 0;
    }

    static void require(boolean compiled, Path what) throws IOException {
        if (!compiled) {
            throw new IOException(what + " could not be compiled.");
        }
    }

    static void remove(Path folder) throws IOException {
        if (Files.exists(folder)) {
            for (Path path : list(Files.walk(folder)).stream().sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
