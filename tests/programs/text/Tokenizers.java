package text;

import java.io.StreamTokenizer;
import java.io.StringReader;
import java.text.BreakIterator;
import java.util.Locale;
import java.util.StringTokenizer;

/** The older ways to cut text into words. */
public class Tokenizers {
    public static void main(String[] args) throws Exception {
        StringTokenizer words = new StringTokenizer("a, b;;c", ",; ");
        while (words.hasMoreTokens()) {
            System.out.println(words.nextToken());
        }
        StreamTokenizer tokens = new StreamTokenizer(new StringReader("x = 3.5 'quoted text'"));
        while (tokens.nextToken() != StreamTokenizer.TT_EOF) {
            System.out.println(tokens);
        }
        BreakIterator sentences = BreakIterator.getSentenceInstance(Locale.US);
        sentences.setText("It runs. Does it? Yes.");
        System.out.println(sentences.next() + " " + sentences.next());
    }
}
