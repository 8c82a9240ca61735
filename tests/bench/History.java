/** A long run with a few megabytes of live data, all of which keeps changing, and a steady flow of garbage. */
public class History {
    static class Account {
        long balance;
        int[] recent = new int[8];
    }

    public static void main(String[] args) {
        long rounds = Long.parseLong(args[0]);
        Account[] accounts = new Account[40_000];
        for (int i = 0; i < accounts.length; i++) {
            accounts[i] = new Account();
        }
        int seed = 1;
        for (long round = 0; round < rounds; round++) {
            seed = seed * 1103515245 + 12345;
            Account account = accounts[(seed >>> 8) % accounts.length];
            int[] entries = new int[8];
            for (int i = 0; i < entries.length; i++) {
                entries[i] = seed >> i;
                account.balance += entries[i];
            }
            System.arraycopy(entries, 0, account.recent, 0, entries.length);
        }
    }
}
