public class Counter implements Runnable {
    static int count;

    public void run() {
        for (int i = 0; i < 5000; i++)
            count++;
    }

    public static void main(String[] args) throws InterruptedException {
        Thread a = new Thread(new Counter(), "A");
        Thread b = new Thread(new Counter(), "B");
        a.start();
        b.start();
        a.join();
        b.join();
        System.out.println(count);
    }
}
