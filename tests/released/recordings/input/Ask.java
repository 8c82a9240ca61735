import java.util.Scanner;
public class Ask {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int sum = 0;
        System.out.print("Numbers? ");
        while (in.hasNextInt()) {
            sum += in.nextInt();
            System.out.println("sum " + sum);
        }
        System.out.println("bye");
    }
}
