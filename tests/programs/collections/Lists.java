package collections;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedList;
import java.util.List;
import java.util.Vector;

/** ArrayList, LinkedList and their views. */
public class Lists {
    public static void main(String[] args) {
        for (List<Integer> list : List.<List<Integer>>of(new ArrayList<>(), new LinkedList<>(),
                new Vector<>())) {
            for (int i = 0; i < 15; i++) {
                list.add(i / 2, i * i);
            }
            list.remove(1);
            list.remove(Integer.valueOf(49));
            list.removeIf(n -> n % 5 == 0);
            list.subList(1, 3).clear();
            list.replaceAll(n -> n + 1);
            Collections.rotate(list, 2);
            System.out.println(list + " " + list.hashCode() + " " + list.indexOf(5) + " "
                    + Collections.max(list));
        }
    }
}
