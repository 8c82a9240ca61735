package exceptions;

import java.util.HashMap;

/** Helpful NullPointerException messages: each place that the null can come from. */
public class NullSources {
    static NullSources shared;
    NullSources next;
    String name;

    static String find(int key, String[] where) {
        return null;
    }

    void fromThis(String parameter) {
        try {
            name.length();
        } catch (NullPointerException e) {
            System.out.println(e);
        }
        try {
            parameter.length();
        } catch (NullPointerException e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) {
        NullSources node = new NullSources();
        node.fromThis(null);
        String[][] table = new String[200][2];
        int[] indexes = {1};
        int row = 1;
        try {
            shared.name.length();
        } catch (NullPointerException e) {
            System.out.println(e);
        }
        try {
            node.next.next = node;
        } catch (NullPointerException e) {
            System.out.println(e);
        }
        try {
            table[row][0].length();
        } catch (NullPointerException e) {
            System.out.println(e);
        }
        try {
            table[150][indexes[0]].length();
        } catch (NullPointerException e) {
            System.out.println(e);
        }
        try {
            table[row + 1][1].length();
        } catch (NullPointerException e) {
            System.out.println(e);
        }
        try {
            find(1, args).length();
        } catch (NullPointerException e) {
            System.out.println(e);
        }
        try {
            int unboxed = new HashMap<String, Integer>().get("absent");
        } catch (NullPointerException e) {
            System.out.println(e);
        }
        try {
            (row > 0 ? node.name : "").length();
        } catch (NullPointerException e) {
            System.out.println(e);
        }
        try {
            ((String) null).length();
        } catch (NullPointerException e) {
            System.out.println(e);
        }
        try {
            new NullSources().name.length();
        } catch (NullPointerException e) {
            System.out.println(e);
        }
        node.next = node;
        try {
            node.next.next.next.next.next.next.name.length();
        } catch (NullPointerException e) {
            System.out.println(e);
        }
        try {
            new String((char[]) null);
        } catch (NullPointerException e) {
            System.out.println(e);
        }
    }
}
