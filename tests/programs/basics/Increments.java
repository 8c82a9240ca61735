package basics;

/** The order of evaluation in increments and compound assignments. */
public class Increments {
    static long total;
    int count;

    public static void main(String[] args) {
        int i = 8;
        i = i++;
        System.out.println(i);
        System.out.println(i++ + ++i * i--);
        i += 1000;
        System.out.println(i);
        int[] numbers = {0, 0, 0};
        int at = 0;
        numbers[at++] = numbers[at] = at + 5;
        System.out.println(numbers[0] += numbers[1]--);
        byte small = 127;
        small += 2;
        System.out.println(small);
        Increments counter = new Increments();
        System.out.println(total++ + counter.count++ + ++total + ++counter.count);
    }
}
