import java.util.ArrayList;
import java.util.List;

public class Lists {
    static class Node {
        int value;
        Node next;

        Node(int value, Node next) {
            this.value = value;
            this.next = next;
        }
    }

    static Node head;

    static int parse(String text) {
        return Integer.parseInt(text);
    }

    public static void main(String[] args) {
        int[] squares = new int[12];
        for (int i = 0; i < 4; i++) {
            squares[i] = i * i;
            head = new Node(i, head);
        }
        Node alias = head;
        alias.value = 40;
        System.gc();
        try {
            parse("twelve");
        } catch (NumberFormatException e) {
            System.out.println("not a number \u001b[31m\u0007 中文宽字符不会破坏边框");
        }
        List<Integer> list = new ArrayList<>();
        list.add(7);
        list.forEach(each -> System.out.println("each = " + each + ", and the square of three is " + squares[3]));
    }
}
