import java.io.*;
import java.nio.charset.Charset;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.*;

/** Each method prints what the program can learn about one part of its surroundings. */
public class Surroundings {
    static String escape(String text) {
        StringBuilder result = new StringBuilder();
        for (char c : text.toCharArray())
            result.append(c < 128 ? String.valueOf(c) : "<" + Integer.toHexString(c) + ">");
        return result.toString();
    }

    /** args[0] is a word in the locale's charset, which is also the name of a file in "files". */
    public static void main(String[] args) throws Exception {
        for (String name : "native file sun.jnu stdin stdout stderr sun.stdout".split(" "))
            System.out.println(name + " " + System.getProperty(name + ".encoding"));
        System.out.println(Charset.defaultCharset() + " " + Locale.getDefault());
        System.out.println(escape(args[0] + " " + System.getProperty("word") + " " + System.getenv("WORD")));
        System.out.println(escape(new Scanner(System.in).nextLine()));
        System.out.println("你好 é");
        System.err.println("你好 é");
        File file = new File("files", args[0]);
        System.out.println(file.exists() + " " + escape(file.getParentFile().list()[0] + " " + file.getCanonicalPath()));
        System.out.println(escape(Files.list(Path.of("files")).toList().toString()));
        try {
            new FileInputStream("missing" + args[0]);
        } catch (FileNotFoundException exception) {
            System.out.println(escape(exception.getMessage().split(" ")[0]));
        }
    }

    static void printText() {
        PrintWriter writer = new PrintWriter(System.out, true);
        writer.println("你好 é [" + Locale.getDefault() + "] " + String.format("%.1f", 0.5));
    }

    static void printIdentity() throws Exception {
        PosixFileAttributes attributes = Files.readAttributes(Path.of("."), PosixFileAttributes.class);
        System.out.println(attributes.owner() + " " + attributes.group() + " " + TimeZone.getDefault().getID());
        String all = System.getenv() + " " + System.getProperties() + ProcessHandle.current().info()
                     + Files.readString(Path.of("/proc/self/environ")) + Files.readString(Path.of("/proc/self/cmdline"))
                     + Files.readSymbolicLink(Path.of("/proc/self/cwd")) + new File("..").getCanonicalPath();
        System.out.println(all.contains("alice") ? "personal" : "anonymous");
    }

    static void printEntropy() throws Exception {
        System.out.println(UUID.randomUUID() + " " + new DataInputStream(new FileInputStream("/dev/urandom")).readLong());
    }

    static void askOnConsole() {
        Console console = System.console();
        if (console == null) {
            System.out.println("no console");
            return;
        }
        char[] password = console.readPassword("Password: ");
        console.printf("%d %s%n", password.length, console.readLine("Name: "));
    }

    static void printProcess() throws Exception {
        long processId = ProcessHandle.current().pid();
        Path self = Path.of("/proc/self"), file = Files.writeString(Path.of("owned"), "");
        System.out.println("pid " + processId + " " + Files.readSymbolicLink(self) + " " + self.toRealPath() + " "
                + Files.isSameFile(self, Path.of("/proc/" + processId)));
        System.out.println("kernel " + System.getProperty("os.version") + " "
                + Files.readAllLines(Path.of("/proc/sys/kernel/osrelease")));
        System.out.println("ids " + Files.getAttribute(file, "unix:uid") + " " + Files.getAttribute(file, "unix:gid"));
        System.out.println("load "
                + java.lang.management.ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage());
    }
}
