public class Main {
  public static void main(String[] args) {
    int a = 7;
    int b = 2;
    int c = a - b;
    System.out.println(c);
  }
}
