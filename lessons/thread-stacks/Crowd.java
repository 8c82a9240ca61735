import java.util.concurrent.locks.LockSupport;

class Crowd extends Thread {
    static int started;

    public void run() {
        while (true) LockSupport.park();
    }

    static void fill() {
        try {
            for (; started < 200; started++) {
                Thread idler = new Crowd();
                idler.setDaemon(true);
                idler.start();
            }
        } catch (OutOfMemoryError e) {
            System.out.println(e.getMessage());
        }
    }
}
