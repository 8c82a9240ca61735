package reflection;

import java.io.IOException;
import java.util.Arrays;

/** Listing fields, methods, constructors and nested classes. */
public class Members {
    abstract static class Account implements Comparable<Account> {
        public static final int LIMIT = 5;
        private transient volatile long[] history;

        protected Account(String owner) throws IOException {}

        private Account() {}
        public abstract void deposit(double... amounts);

        @Override
        public synchronized int compareTo(Account other) {
            return 0;
        }
    }

    static void list(Object[] members) {
        Arrays.stream(members).map(Object::toString).sorted().forEach(System.out::println);
    }

    public static void main(String[] args) {
        list(Account.class.getDeclaredFields());
        list(Account.class.getDeclaredConstructors());
        list(Account.class.getMethods());
        list(Members.class.getDeclaredClasses());
        list(Members.class.getNestMembers());
    }
}
