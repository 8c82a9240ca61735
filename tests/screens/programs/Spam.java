public class Spam {
    public static void main(String[] args) {
        for (long i = 0; ; i++)
            if (args.length == 0) System.out.println("line " + i);
    }
}
