import java.io.FileWriter;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Scanner;

/** The first argument chooses what the run depends on. */
public class Sample {
    static native int getCount();

    static void loop(int count) {
        for (int i = 0; i < count; i++) {
            System.out.println(i);
        }
    }

    static void drawRandomNumber(SecureRandom random) {
        long number = random.nextLong();
    }

    static void printPersonalData() throws Exception {
        String token = System.getenv("API_TOKEN");
        System.out.println("token " + token);
        System.out.println("user " + System.getProperty("user.name") + " " + System.getProperty("user.home"));
        System.out.println("owner " + Files.getOwner(Path.of(".")));
        System.out.println(Path.of(".").toRealPath());
        System.out.println(System.getProperty("java.class.path"));
        System.out.println(ProcessHandle.current().info());
        System.out.println(ManagementFactory.getRuntimeMXBean().getName());
        System.out.println(ManagementFactory.getRuntimeMXBean().getInputArguments());
        System.out.println("end");
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "input" -> new Scanner(System.in).nextLine();
            case "file" -> loop(Files.readAllBytes(Path.of("data.txt")).length);
            case "resource" -> loop(Sample.class.getResourceAsStream("resource.txt").read() - '0');
            case "branch" -> loop(System.getenv("API_TOKEN") == null ? 0 : 2);
            case "random" -> drawRandomNumber(new SecureRandom());
            case "personal" -> printPersonalData();
            case "zero" -> new String(new char[2]).length();
            case "native" -> {
                System.loadLibrary("sample");
                loop(getCount());
            }
            case "append" -> {
                try (FileWriter log = new FileWriter("log.txt", true)) {
                    log.write("x");
                }
            }
            default -> loop(1);
        }
    }
}
