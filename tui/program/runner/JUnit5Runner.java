package jvmscope;

import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs tests on the JUnit Platform. The arguments are those of JUnit4Runner. */
final class JUnit5Runner implements TestExecutionListener {
    private final TestReport report = new TestReport();

    public static void main(String[] args) {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
        for (int i = 1; i < args.length; i++)
            request.selectors(DiscoverySelectors.selectClass(args[i]));
        if (!args[0].isEmpty())
            request.filters(new MethodFilter(args[0]));
        JUnit5Runner listener = new JUnit5Runner();
        LauncherFactory.create().execute(request.build(), listener);
        listener.report.printSummaryAndExit();
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        if (test.isTest())
            report.countTest();
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        report.reportSkipped(formatName(test), reason);
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        Throwable cause = result.getThrowable().orElse(null);
        if (result.getStatus() == TestExecutionResult.Status.FAILED)
            report.reportFailure(formatName(test), cause == null ? new AssertionError() : cause);
        else if (result.getStatus() == TestExecutionResult.Status.ABORTED)
            report.reportSkipped(formatName(test), cause == null ? null : cause.getMessage());
    }

    /** The display name of one invocation of a parameterized test does not include the method's name. */
    private static String formatName(TestIdentifier test) {
        String name = test.getDisplayName();
        if (test.getSource().orElse(null) instanceof MethodSource method && !name.startsWith(method.getMethodName()))
            return String.join(" ", method.getMethodName(), name);
        return name;
    }

    private record MethodFilter(String methodName) implements PostDiscoveryFilter {
        @Override
        public FilterResult apply(TestDescriptor test) {
            return FilterResult.includedIf(test.getSource().orElse(null) instanceof MethodSource method
                    && method.getMethodName().equals(methodName));
        }
    }
}
