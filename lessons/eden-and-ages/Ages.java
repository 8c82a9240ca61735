public class Ages {
    static class User {
        User friend;
    }

    static void litter() {
        byte[] junk = new byte[5 << 20];
    }

    public static void main(String[] args) {
        User ann = new User();
        litter();
        litter();
        User bob = new User();
        for (int i = 0; i < 15; i++) litter();
        ann.friend = new User();
        litter();
    }
}
