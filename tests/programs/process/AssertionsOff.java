package process;

/** Assertions are off by default, and a loader can turn them on. */
public class AssertionsOff {
    static class Later {
        static void check() {
            assert false : "enabled by the loader";
        }
    }

    public static void main(String[] args) {
        boolean enabled = false;
        assert enabled = true;
        System.out.println(enabled);
        ClassLoader.getSystemClassLoader().setDefaultAssertionStatus(true);
        try {
            Later.check();
        } catch (AssertionError e) {
            System.out.println(e);
        }
    }
}
