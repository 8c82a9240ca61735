package exceptions;

import java.util.Arrays;

/** A checked exception of one's own, with and without a stack trace. */
public class CustomExceptions {
    static class InsufficientFunds extends Exception {
        final long missing;

        InsufficientFunds(long missing, boolean traced) {
            super("short by " + missing, null, true, traced);
            this.missing = missing;
        }
    }

    static void withdraw(long amount) throws InsufficientFunds {
        throw new InsufficientFunds(amount - 100, amount > 500);
    }

    public static void main(String[] args) {
        for (long amount : new long[] {150, 900}) {
            try {
                withdraw(amount);
            } catch (InsufficientFunds e) {
                System.out.println(e.missing + " " + Arrays.toString(e.getStackTrace()));
                System.out.println(Arrays.toString(e.fillInStackTrace().getStackTrace()));
            }
        }
    }
}
