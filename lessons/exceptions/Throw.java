public class Throw {
  static int cleaned;
  static int divide(int n) { return 10 / n; }
  static void work(int n) {
    try { divide(n); }
    finally { cleaned++; }
  }

  public static void main(String[] args) {
    try { work(0); }
    catch (ArithmeticException e) { work(5); }
    System.out.println(Puzzle.tricky());
  }
}
