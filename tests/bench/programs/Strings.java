/** Building, searching, splitting and comparing strings. */
public class Strings {
    static final int ROUNDS = 7700;

    public static void main(String[] args) {
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            StringBuilder builder = new StringBuilder();
            for (int i = 0; i < 20; i++) {
                builder.append("word").append(round * i).append(' ');
            }
            String text = builder.toString();
            for (String word : text.split(" ")) {
                String label = word.toUpperCase() + ":" + word.length();
                checksum += label.hashCode() + text.indexOf(word) + word.compareTo("word5");
            }
            for (int i = 0; i < text.length(); i++) {
                checksum += text.charAt(i);
            }
        }
        System.out.println(checksum);
    }
}
