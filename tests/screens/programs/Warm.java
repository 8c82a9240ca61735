import java.util.ArrayList;
import java.util.List;

public class Warm {
    int count;
    int rare;

    int get() {
        return count;
    }

    void bump(int i) {
        count = get() + 1;
        if (i % 5000 == 4999) {
            rare = i;
        }
    }

    public static void main(String[] args) {
        Warm warm = new Warm();
        List<Integer> list = new ArrayList<>();
        int[] cells = new int[4];
        for (int i = 0; i < 30000; i++) {
            warm.bump(i);
            list.add(i);
            cells[i % 7001 == 7000 ? 3 : 0] = i;
        }
        list.forEach(n -> warm.count -= n == 20000 ? warm.get() : 0);
        System.out.println(1 / warm.count);
    }
}
