import java.util.ArrayList;
import java.util.List;

/** A little of everything that a view can show, with names and text that are wide or hostile. */
public class Tour {
    static class 节点 {
        long 值;
        节点 next;
    }

    static final Object lock = new Object();
    static 节点 head;
    static int count;

    static int depth(int n) {
        return n == 0 ? 1 / n : depth(n - 1) + 1;
    }

    static void work() {
        for (int i = 0; i < 3; i++) {
            synchronized (lock) {
                count++;
                Thread.yield();
            }
        }
    }

    public static void main(String[] args) throws Exception {
        String hostile = "\033]0;title\007\033[2J\u009b31m\u202e宽字符宽字符宽字符宽字符宽字符宽字符e\u0301\ud83d\ude00\r\b\0";
        System.out.println(hostile);
        List<Object> kept = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            节点 node = new 节点();
            node.值 = i * 1_000_000_000_000L;
            node.next = head;
            head = node;
            byte[] waste = new byte[600 << 10];
            kept.add(new double[] {i, 0.5});
        }
        try {
            depth(12);
        } catch (ArithmeticException e) {
            kept.add(e);
        }
        Thread other = new Thread(hostile) {
            @Override
            public void run() {
                work();
            }
        };
        other.start();
        work();
        other.join();
        System.gc();
        throw new IllegalStateException(hostile);
    }
}
