package jvmscope;

import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** Counts the results of tests, and prints them to System.err, so that System.out has only the program's output. */
final class TestReport {
    private int runCount, failureCount, skippedCount;

    synchronized void countTest() {
        runCount++;
    }

    synchronized void reportSkipped(String testName, String reason) {
        skippedCount++;
        System.err.println("SKIPPED ".concat(testName).concat(reason == null ? "" : ": ".concat(reason)));
    }

    synchronized void reportFailure(String testName, Throwable failure) {
        failureCount++;
        System.err.println("FAILED ".concat(testName));
        trimStackTraces(failure, Collections.newSetFromMap(new IdentityHashMap<>()));
        failure.printStackTrace();
    }

    /** Exits as JUnit's own launchers do, even if a test has left a thread running. */
    void printSummaryAndExit() {
        System.err.println(new StringBuilder("Tests run: ").append(runCount).append(", Failures: ").append(failureCount)
                .append(", Skipped: ").append(skippedCount));
        boolean foundTests = runCount + failureCount + skippedCount > 0;
        if (!foundTests)
            System.err.println("JUnit found no test. A JUnit 5 test method must be void, and neither private nor static.");
        System.exit(foundTests && failureCount == 0 ? 0 : 1);
    }

    /** Removes the frames below the outermost frame of the user's code. */
    private static void trimStackTraces(Throwable failure, Set<Throwable> visited) {
        if (failure == null || !visited.add(failure))
            return;
        StackTraceElement[] frames = failure.getStackTrace();
        int frameCount = frames.length;
        while (frameCount > 0 && isLibraryFrame(frames[frameCount - 1]))
            frameCount--;
        failure.setStackTrace(Arrays.copyOf(frames, frameCount));
        trimStackTraces(failure.getCause(), visited);
        for (Throwable suppressed : failure.getSuppressed())
            trimStackTraces(suppressed, visited);
    }

    private static boolean isLibraryFrame(StackTraceElement frame) {
        String name = frame.getClassName();
        return frame.getModuleName() != null || name.startsWith("org.junit.") || name.startsWith("junit.")
                || name.startsWith("jdk.internal.") || name.startsWith("jvmscope.");
    }
}
