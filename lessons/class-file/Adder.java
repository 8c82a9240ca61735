public class Adder {
    static int add(int a, int b) {
        return a + b;
    }

    public static void main(String[] args) {
        int sum = add(40, 100000);
        System.out.println(sum);
    }
}
