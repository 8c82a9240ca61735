public class Increment {
  public static void main(String[] args) {
    int i = 5;
    int a = i++;
    int b = ++i;
    i = i++;
    i++;
    i = i++ + ++i;
    System.out.println(i);
  }
}
