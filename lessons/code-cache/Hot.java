public class Hot {
    public static void main(String[] args) {
        int sum = 0;
        for (int i = 0; i < 1000; i++) {
            sum += Two.two();
        }
        System.out.println(sum);
    }
}

// Two.two() is written in bytecode, since javac would work out the sum itself:
// static int two() {
//     int a = 1 + 1;
//     return a;
// }
