public class Wide {
  static long mix() {
    byte b = 3;
    long big = 5000;
    char c = 'A';
    double d = 0.5;
    big = big + b;
    return big;
  }

  public static void main(String[] args) {
    mix();
  }
}
