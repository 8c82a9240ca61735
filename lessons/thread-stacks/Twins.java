public class Twins extends Thread {
    final int n;
    Twins(String name, int n) { super(name); this.n = n; }

    public void run() {
        int sum = 0;
        for (int i = 1; i <= n; i++) sum += i;
        System.out.println(sum);
    }

    public static void main(String[] args) throws Exception {
        Thread a = new Twins("A", 3), b = new Twins("B", 4);
        a.start(); b.start();
        a.join(); b.join();
        Crowd.fill();
    }
}
