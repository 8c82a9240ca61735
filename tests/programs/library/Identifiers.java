package library;

import java.security.SecureRandom;
import java.util.Arrays;
import java.util.UUID;

/** SecureRandom and UUIDs. */
public class Identifiers {
    public static void main(String[] args) {
        UUID first = UUID.randomUUID();
        System.out.println(first.version() + " " + first.equals(UUID.randomUUID()) + " "
                + UUID.fromString(first.toString()).equals(first));
        System.out.println(UUID.nameUUIDFromBytes("name".getBytes()));
        byte[] key = new byte[32];
        new SecureRandom().nextBytes(key);
        System.out.println(Arrays.equals(key, new byte[32]));
    }
}
