public class Alias {
  public static void main(String[] args) {
    Cell a = new Cell(1);
    Cell b = a;
    b.v = 7;
    Cell c = new Cell(7);
    boolean same = a == c;
    b = c;
    a = null;
    System.out.println(same);
  }
}

class Cell { int v; Cell(int v) { this.v = v; } }
