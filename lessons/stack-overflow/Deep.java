public class Deep {
  static int depth;

  static void dive(int n) {
    depth = n;
    dive(n + 1);
  }

  public static void main(String[] args) {
    try { dive(1); }
    catch (Exception e) { depth = -1; }
    catch (Error e) { System.out.println(depth); }
  }
}
