import com.sun.jdi.Bootstrap;
import com.sun.jdi.BooleanValue;
import com.sun.jdi.CharValue;
import com.sun.jdi.LocalVariable;
import com.sun.jdi.Location;
import com.sun.jdi.PrimitiveValue;
import com.sun.jdi.StackFrame;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.LaunchingConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.StepEvent;
import com.sun.jdi.event.VMDisconnectEvent;
import com.sun.jdi.request.ClassPrepareRequest;
import com.sun.jdi.request.EventRequestManager;
import com.sun.jdi.request.StepRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Single-steps a program on HotSpot, and compares method, PC, line and primitive variables with a trace of jvmscope's.
 * Hidden frames are left out, and so is each class initialiser with what it calls, since JDI skips some of those.
 *
 * <p>Arguments: the class path, the main class, the trace.
 */
public class CompareSteps {
    record Step(String method, long pc, int line, Map<String, String> variables) {}

    static final Pattern STEP = Pattern.compile(
            "^\\{\"step\":.*?\"class\":\"(.*?)\",\"method\":\"(.*?)\",\"pc\":(\\d+),.*?\"line\":(\\d+),\"depth\":(\\d+)");
    static final Pattern VARIABLE =
            Pattern.compile("\"name\":\"(\\w+)\",\"type\":\"(int|long|float|double)\",\"value\":\"?([^\"}]+)");

    /** By System.nanoTime: when JDI came to its first stop. */
    static long firstStop;

    static List<Step> traced(Path trace) throws Exception {
        List<Step> steps = new ArrayList<>();
        int initializerDepth = Integer.MAX_VALUE;
        for (String line : Files.readAllLines(trace)) {
            Matcher step = STEP.matcher(line);
            if (!step.find()) {
                continue;
            }
            int depth = Integer.parseInt(step.group(5));
            if (depth <= initializerDepth) {
                initializerDepth = step.group(2).equals("<clinit>") ? depth : Integer.MAX_VALUE;
            }
            if (depth >= initializerDepth) {
                continue;
            }
            Map<String, String> variables = new TreeMap<>();
            for (Matcher variable = VARIABLE.matcher(line); variable.find(); ) {
                String value = variable.group(3);
                variables.put(variable.group(1), switch (variable.group(2)) {
                    case "float" -> Float.toString(Float.parseFloat(value));
                    case "double" -> Double.toString(Double.parseDouble(value));
                    default -> value;
                });
            }
            steps.add(new Step(step.group(1) + "." + step.group(2), Long.parseLong(step.group(3)),
                    Integer.parseInt(step.group(4)), variables));
        }
        return steps;
    }

    static void record(ThreadReference thread, List<Step> steps) throws Exception {
        List<StackFrame> frames = thread.frames();
        Location location = frames.get(0).location();
        if (location.declaringType().name().contains("/")
                || frames.stream().anyMatch(frame -> frame.location().method().isStaticInitializer())) {
            return;
        }
        Map<String, String> variables = new TreeMap<>();
        List<LocalVariable> visible = frames.get(0).visibleVariables();
        frames.get(0).getValues(visible).forEach((variable, value) -> {
            if (value instanceof PrimitiveValue primitive) {
                boolean isInt = value instanceof BooleanValue || value instanceof CharValue;
                variables.put(variable.name(), isInt ? Integer.toString(primitive.intValue()) : value.toString());
            }
        });
        steps.add(new Step(location.declaringType().name() + "." + location.method().name(), location.codeIndex(),
                location.lineNumber(), variables));
    }

    static void startStepping(EventRequestManager requests, ThreadReference thread) {
        StepRequest request = requests.createStepRequest(thread, StepRequest.STEP_MIN, StepRequest.STEP_INTO);
        for (String library : List.of("java.*", "jdk.*", "sun.*")) {
            request.addClassExclusionFilter(library);
        }
        request.enable();
    }

    static List<Step> stepped(String classPath, String mainClass) throws Exception {
        LaunchingConnector connector = Bootstrap.virtualMachineManager().defaultConnector();
        Map<String, Connector.Argument> arguments = connector.defaultArguments();
        arguments.get("options").setValue("-Xint -XX:+UseSerialGC -cp \"" + classPath + "\"");
        arguments.get("main").setValue(mainClass);
        VirtualMachine vm = connector.launch(arguments);
        EventRequestManager requests = vm.eventRequestManager();
        ClassPrepareRequest prepare = requests.createClassPrepareRequest();
        prepare.addClassFilter(mainClass);
        prepare.enable();

        List<Step> steps = new ArrayList<>();
        while (true) {
            EventSet events = vm.eventQueue().remove();
            for (Event event : events) {
                if (event instanceof ClassPrepareEvent prepared) {
                    Location entry = prepared.referenceType().methodsByName("main").get(0).location();
                    requests.createBreakpointRequest(entry).enable();
                } else if (event instanceof BreakpointEvent entered) {
                    firstStop = System.nanoTime();
                    record(entered.thread(), steps);
                    startStepping(requests, entered.thread());
                } else if (event instanceof StepEvent step) {
                    record(step.thread(), steps);
                } else if (event instanceof VMDisconnectEvent) {
                    return steps;
                }
            }
            events.resume();
        }
    }

    public static void main(String[] args) throws Exception {
        List<Step> expected = stepped(args[0], args[1]);
        List<Step> actual = traced(Path.of(args[2]));
        for (int i = 0; i < Math.max(1, Math.max(expected.size(), actual.size())); i++) {
            Step theirs = i < expected.size() ? expected.get(i) : null;
            Step ours = i < actual.size() ? actual.get(i) : null;
            if (theirs == null || !theirs.equals(ours)) {
                System.err.printf("step %d differs:%n  HotSpot  %s%n  jvmscope %s%n", i, theirs, ours);
                System.exit(1);
            }
        }
        System.out.println(expected.size() + " steps are the same");
    }
}
