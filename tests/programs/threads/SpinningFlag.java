package threads;

/** A thread that spins does not keep the others from running. */
public class SpinningFlag {
    static volatile boolean started;
    static volatile boolean ready;
    static long answer;

    public static void main(String[] args) throws Exception {
        Thread reader = new Thread(() -> {
            started = true;
            while (!ready) {}
            System.out.println(answer);
        });
        reader.start();
        while (!started) {
            Thread.onSpinWait();
        }
        answer = 42;
        ready = true;
    }
}
