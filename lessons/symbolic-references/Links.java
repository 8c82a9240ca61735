public class Links {
    public static void main(String[] args) {
        int sum = height(new Point());
        sum += height(new Point());
        if (sum < 0)
            Alarm.ring();
    }
    static int height(Point p) {
        return p.y;
    }
}
class Point { int x = 3, y = 4; }
class Alarm { static void ring() {} }
