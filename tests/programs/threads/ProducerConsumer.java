package threads;

/** A one-place buffer with wait and notifyAll. */
public class ProducerConsumer {
    private Integer item;

    synchronized void put(int value) throws InterruptedException {
        while (item != null) {
            wait();
        }
        item = value;
        notifyAll();
    }

    synchronized int take() throws InterruptedException {
        while (item == null) {
            wait();
        }
        int value = item;
        item = null;
        notifyAll();
        return value;
    }

    public static void main(String[] args) throws Exception {
        ProducerConsumer buffer = new ProducerConsumer();
        new Thread(() -> {
            try {
                for (int i = 1; i <= 10; i++) {
                    buffer.put(i * i);
                }
            } catch (InterruptedException e) {
                System.out.println(e);
            }
        }).start();
        for (int i = 0; i < 10; i++) {
            System.out.println(buffer.take());
        }
    }
}
