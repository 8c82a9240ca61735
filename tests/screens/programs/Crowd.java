import java.util.ArrayList;

public class Crowd {
    record Link(Link next) {}

    public static void main(String[] args) {
        Link list = null;
        for (int i = 0; i < 100_000; i++) {
            list = new Link(list);
            int[] waste = new int[16];
        }
        ArrayList<byte[]> hoard = new ArrayList<>();
        while (true) {
            hoard.add(new byte[2500 << 10]);
        }
    }
}
