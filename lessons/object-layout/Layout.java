public class Layout {
  public static void main(String[] args) {
    Object none = new Object();
    One one = new One();
    Mixed mixed = new Mixed();
    int[] three = new int[3];
    int h = one.hashCode();
    synchronized (one) { one.i = 1; }
    System.out.println(h == one.hashCode());
  }
}

class One { int i; }
class Mixed { byte b; long l; Object r; int i; }
