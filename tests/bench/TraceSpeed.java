import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Compares the steps a second of `trace` to a file with those of JDI, which reads the locals at each step as well.
 * JDI's launch is left out of its time; jvmscope's is not. Arguments: jvmscope, and the folder with these classes.
 */
public class TraceSpeed {
    static final int TRACED = 2_000_000;

    static class Idle {
        public static void main(String[] args) {}
    }

    static class Short {
        public static void main(String[] args) {
            work(400);
        }
    }

    static class Endless {
        public static void main(String[] args) {
            work(Integer.MAX_VALUE);
        }
    }

    static long mix(long sum, int value) {
        return sum * 31 + value;
    }

    static void work(int rounds) {
        int[] recent = new int[8];
        long sum = 0;
        for (int round = 0; round < rounds; round++) {
            recent[round % 8] += round;
            sum = mix(sum, recent[round % 8]);
        }
    }

    public static void main(String[] args) throws Exception {
        CompareSteps.stepped(args[1], "TraceSpeed$Idle");
        long start = System.nanoTime();
        CompareSteps.stepped(args[1], "TraceSpeed$Idle");
        long launched = System.nanoTime();
        int steps = CompareSteps.stepped(args[1], "TraceSpeed$Short").size();
        long stepped = System.nanoTime();
        double theirs = steps * 1e9 / (stepped - launched - (launched - start));

        Path file = Files.createTempFile("trace", ".jsonl");
        int status = new ProcessBuilder(args[0], "trace", "--limit", "" + TRACED, "-cp", args[1], "TraceSpeed$Endless")
                .redirectOutput(file.toFile()).redirectError(ProcessBuilder.Redirect.INHERIT).start().waitFor();
        double ours = TRACED * 1e9 / (System.nanoTime() - stepped);
        Files.delete(file);
        if (status != 0) {
            System.exit(status);
        }
        System.out.printf("steps a second: JDI %,.0f, trace %,.0f: %.0f times as many (target 200)%n", theirs, ours,
                ours / theirs);
    }
}
