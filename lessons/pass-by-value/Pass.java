public class Pass {
  static void bump(int n) { n = n + 1; }
  static void fill(Box b) { b.v = 2; }
  static void renew(Box b) { b = new Box(); }
  public static void main(String[] args) {
    int x = 1;
    Box box = new Box();
    bump(x);
    fill(box);
    renew(box);
    System.out.println(x + box.v);
  }
}
class Box { int v = 1; }
