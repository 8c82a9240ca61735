public class Loop {
  public static void main(String[] args) {
    int sum = 0;
    for (int i = 1; i <= 3; i++) {
      if (i % 2 != 0) {
        sum += i;
      }
    }
    System.out.println(sum);
  }
}
