// stdin: 3
// stdin: 10 20.5 oops 30
// stdin: 张 三
package io;

import java.util.InputMismatchException;
import java.util.NoSuchElementException;
import java.util.Scanner;

/** Scanner reads numbers and lines from standard input. */
public class ReadNumbers {
    public static void main(String[] args) {
        Scanner scanner = new Scanner(System.in);
        int count = scanner.nextInt();
        double sum = 0;
        while (count > 0) {
            try {
                sum += scanner.nextDouble();
                count--;
            } catch (InputMismatchException e) {
                System.out.println("skipping " + scanner.next());
            }
        }
        scanner.nextLine();
        System.out.println(scanner.nextLine() + ": " + sum);
        try {
            scanner.nextLine();
        } catch (NoSuchElementException e) {
            System.out.println(e);
        }
    }
}
