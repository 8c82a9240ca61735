public class NoMain {
    int add() { int a = 1; return a + 2; }
    static int sq(int n) { return n * n; }
    static void hi() { System.out.println("hi"); }
}
