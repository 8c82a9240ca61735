public class Stages {
    public static void main(String[] args) {
        int a = Demo.initData;
        Integer b = Demo.boxed;
        int c = Demo.count;
    }
}
class Base {}
class Demo extends Base {
    static final int initData = 666;
    static final Integer boxed = 100;
    static int count = 5;
    Demo() { System.out.println("constructor"); }
}
