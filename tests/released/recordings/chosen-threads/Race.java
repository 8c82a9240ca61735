public class Race implements Runnable {
    static int count;

    public void run() {
        count++;
    }

    public static void main(String[] args) throws InterruptedException {
        Thread a = new Thread(new Race(), "A");
        Thread b = new Thread(new Race(), "B");
        a.start();
        b.start();
        a.join();
        b.join();
        System.out.println(count);
    }
}
