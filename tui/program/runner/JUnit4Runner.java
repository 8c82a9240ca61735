package jvmscope;

import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs JUnit 3 and 4 tests. The arguments are the name of a test method, or "" for all, and then the test classes. */
final class JUnit4Runner extends RunListener {
    private final TestReport report = new TestReport();

    public static void main(String[] args) throws ClassNotFoundException {
        Class<?>[] classes = new Class<?>[args.length - 1];
        for (int i = 1; i < args.length; i++)
            classes[i - 1] = Class.forName(args[i], false, ClassLoader.getSystemClassLoader());
        Request request = Request.classes(classes);
        JUnit4Runner listener = new JUnit4Runner();
        JUnitCore core = new JUnitCore();
        core.addListener(listener);
        core.run(args[0].isEmpty() ? request : request.filterWith(new MethodFilter(args[0])));
        listener.report.printSummaryAndExit();
    }

    @Override
    public void testStarted(Description test) {
        report.countTest();
    }

    @Override
    public void testFailure(Failure failure) {
        report.reportFailure(failure.getTestHeader(), failure.getException());
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        report.reportSkipped(failure.getTestHeader(), failure.getMessage());
    }

    @Override
    public void testIgnored(Description test) {
        report.reportSkipped(test.getDisplayName(), null);
    }

    private static final class MethodFilter extends Filter {
        private final String methodName;

        MethodFilter(String methodName) {
            this.methodName = methodName;
        }

        /** A parameterized test is named as in add[0]. JUnit reports an invalid class as initializationError. */
        @Override
        public boolean shouldRun(Description test) {
            String name = test.getMethodName();
            return name == null || name.equals(methodName) || name.startsWith(methodName.concat("["))
                    || name.equals("initializationError");
        }

        @Override
        public String describe() {
            return methodName;
        }
    }
}
