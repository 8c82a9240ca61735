public class Reuse {
  public static void main(String[] args) {
    {
      byte[] data = new byte[4 << 20];
      data[0] = 1;
    }
    System.gc();
    int n = 7;
    System.gc();
    System.out.println(n);
  }
}
