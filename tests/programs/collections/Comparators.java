package collections;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/** Sorting objects and primitives, and the other helpers in Arrays. */
public class Comparators {
    record Student(String name, int score) {}

    public static void main(String[] args) {
        List<Student> students =
                Arrays.asList(new Student("Wu", 90), new Student("Li", 85), new Student("An", 90));
        students.sort(Comparator.comparingInt(Student::score).reversed().thenComparing(Student::name));
        System.out.println(students);
        int[] numbers = new Random(1).ints(500, -1000, 1000).toArray();
        int[] sorted = numbers.clone();
        Arrays.sort(sorted);
        System.out.println(Arrays.hashCode(sorted) + " " + Arrays.mismatch(numbers, sorted) + " "
                + Arrays.compare(numbers, sorted));
        double[] odd = {0.0, Double.NaN, -0.0, -1};
        Arrays.sort(odd);
        System.out.println(Arrays.toString(Arrays.copyOf(odd, 5)));
    }
}
