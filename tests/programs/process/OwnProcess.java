package process;

import java.net.InetAddress;
import java.net.URI;
import java.util.concurrent.CountDownLatch;
import sun.misc.Signal;
import sun.misc.SignalHandler;

public class OwnProcess {
    public static void main(String[] args) throws Exception {
        ProcessHandle self = ProcessHandle.current();
        System.out.println((self.pid() > 0) + " " + self.isAlive() + " " + (self.info() != null));
        System.out.println(System.getenv("PATH") + " " + System.getenv("NO SUCH NAME"));
        System.out.println(InetAddress.getByName("127.0.0.1") + " " + InetAddress.getLoopbackAddress());
        System.out.println(URI.create("file:/a/../b?c").normalize().toURL());
        try {
            System.loadLibrary("no-such-library");
        } catch (UnsatisfiedLinkError e) {
            System.out.println(e.getMessage().split(":")[0]);
        }

        CountDownLatch handled = new CountDownLatch(1);
        Signal.handle(new Signal("USR1"), signal -> {
            System.out.println(signal + " is " + signal.getNumber());
            handled.countDown();
        });
        Signal.raise(new Signal("USR1"));
        handled.await();

        Signal child = new Signal("CLD");
        SignalHandler own = signal -> {};
        Signal.handle(child, own);
        System.out.println((Signal.handle(child, SignalHandler.SIG_IGN) == own) + " "
                + Signal.handle(child, SignalHandler.SIG_DFL) + " " + new Signal("IO").getNumber());
        try {
            System.mapLibraryName("x".repeat(241));
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
    }
}
