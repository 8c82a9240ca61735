package basics;

import java.util.Arrays;

/** Arrays of each type and of several dimensions. */
public class ArrayKinds {
    public static void main(String[] args) {
        System.out.println(Arrays.toString(new boolean[] {true, false}));
        System.out.println(Arrays.toString(new byte[] {-128, 127}));
        System.out.println(Arrays.toString(new short[] {-32768, 32767}));
        System.out.println((int) new char[] {'\uffff'}[0]);
        System.out.println(Arrays.toString(new String[2]));
        long[][][] cube = new long[2][3][2];
        cube[1][2][1] = Long.MIN_VALUE;
        System.out.println(Arrays.deepToString(cube));
        System.out.println(Arrays.deepToString(new float[2][1][]));
        System.out.println(Arrays.deepToString(new int[2][0][5]));
        long[][][] copy = cube.clone();
        System.out.println(copy != cube && copy[1] == cube[1]);
        System.out.println(cube.getClass().getName());
    }
}
