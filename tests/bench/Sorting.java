/** A run of some thousands of steps, in which frames come and go and the source scrolls. */
public class Sorting {
    static void swap(int[] a, int i, int j) {
        int kept = a[i];
        a[i] = a[j];
        a[j] = kept;
    }

    public static void main(String[] args) {
        int[] a = new int[30];
        for (int i = 0; i < a.length; i++)
            a[i] = i * 17 % 31;
        for (int i = 1; i < a.length; i++)
            for (int j = i; j > 0 && a[j - 1] > a[j]; j--)
                swap(a, j - 1, j);
    }
}
