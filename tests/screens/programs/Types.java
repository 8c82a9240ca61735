public class Types {
    static long total;

    public static void main(String[] args) {
        char letter = 'a';
        boolean flag = true;
        long big = 9007199254740993L;
        double sum = 0.1;
        sum = sum + 0.2;
        total = big * 2;
        char han = '中';
        switch (letter - 100) {
            case -3: flag = false; break;
            case -2: case -1: case 0: han++; break;
            default: break;
        }
    }
}
