public class Calls {
  static int square(int n) {
    return n * n;
  }

  static int diff(int a, int b) {
    return square(a) - square(b);
  }

  public static void main(String[] args) {
    int r = 100 + diff(9, 4);
    System.out.println(r);
  }
}
