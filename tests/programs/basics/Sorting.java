package basics;

import java.util.Arrays;

/** Bubble sort, quicksort and binary search, by hand. */
public class Sorting {
    static void swap(int[] a, int i, int j) {
        int kept = a[i];
        a[i] = a[j];
        a[j] = kept;
    }

    static void bubbleSort(int[] a) {
        for (int end = a.length - 1; end > 0; end--) {
            for (int i = 0; i < end; i++) {
                if (a[i] > a[i + 1]) {
                    swap(a, i, i + 1);
                }
            }
        }
    }

    static void quicksort(int[] a, int low, int high) {
        if (low >= high) {
            return;
        }
        int split = low;
        for (int i = low; i < high; i++) {
            if (a[i] < a[high]) {
                swap(a, i, split++);
            }
        }
        swap(a, split, high);
        quicksort(a, low, split - 1);
        quicksort(a, split + 1, high);
    }

    public static void main(String[] args) {
        int[] first = {5, -2, 9, 0, 5, 13, 1, -8};
        int[] second = first.clone();
        bubbleSort(first);
        quicksort(second, 0, second.length - 1);
        System.out.println(Arrays.toString(first));
        System.out.println(Arrays.equals(first, second));
        System.out.println(Arrays.binarySearch(second, 9));
    }
}
