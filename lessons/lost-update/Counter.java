public class Counter {
    int count;
    void add() { count++; }
    synchronized void addLocked() { count++; }

    public static void main(String[] args) throws Exception {
        Counter plain = new Counter();
        race(plain::add);
        System.out.println(plain.count);
        Counter locked = new Counter();
        race(locked::addLocked);
        System.out.println(locked.count);
    }

    static void race(Runnable job) throws Exception {
        Thread a = new Thread(job, "A"), b = new Thread(job, "B");
        a.start(); b.start();
        a.join(); b.join();
    }
}
