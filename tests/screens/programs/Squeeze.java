/** With -Xms20m -Xmx20m -Xmn10m, the first young collection finds no room for b. */
public class Squeeze {
    public static void main(String[] args) {
        byte[] huge = new byte[8300 << 10];
        byte[] a = new byte[1 << 20];
        byte[] b = new byte[3 << 20];
        byte[] junk = new byte[3 << 20];
        junk = null;
        byte[] c = new byte[2 << 20];
    }
}
