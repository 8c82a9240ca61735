public class Defaults {
  public static void main(String[] args) {
    int[] a = new int[3];
    a[1] = 7;
    Point[] p = new Point[2];
    p[0] = new Point();
    int[][] grid = new int[2][2];
    System.out.println(a[0]);
  }
}

class Point { int x; boolean seen; String name; }
