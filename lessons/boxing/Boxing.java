public class Boxing {
  public static void main(String[] args) {
    Integer a = 127;
    Integer b = 127;
    Integer c = 128;
    Integer d = 128;
    boolean same = c == d;
    a += 1;
    boolean equal = a.equals(c);
    System.out.println(same);
    System.out.println(equal);
  }
}
