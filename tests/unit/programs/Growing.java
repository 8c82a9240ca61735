import java.util.*;

/** Structures whose boxes must not move while they are built and changed. See diagram_test.c. */
public class Growing {
    static class Student {
        String name;
        int grade;

        Student(String name, int grade) {
            this.name = name;
            this.grade = grade;
        }
    }

    static class Course {
        Student best;
        int[] scores = new int[3];
    }

    static class Node {
        int value;
        Node next;
    }

    static void collections() {
        List<Student> students = new ArrayList<>();
        students.add(new Student("Alice", 90));
        Student bob = new Student("Bob", 70);
        students.add(bob);
        Map<String, Student> byName = new HashMap<>();
        students.add(new Student("Carol", 85));
        for (Student student : students) byName.put(student.name, student);
        students.remove(0);
        bob.name = "Robert the Second";
    }

    static void swap() {
        Student[] row = {new Student("A", 3), new Student("B", 1), new Student("C", 2)};
        Student first = row[0];
        row[0] = row[2];
        row[2] = first;
        row[1] = null;
    }

    static void fields() {
        Course course = new Course();
        course.best = new Student("Alice", 90);
        int[][] table = {{1, 2}, {3, 4}};
        course.scores[1] = table[1][0];
    }

    static void list() {
        Node head = null;
        for (int i = 0; i < 6; i++) {
            Node node = new Node();
            node.next = head;
            head = node;
        }
        head.next = head.next.next;
    }
}
