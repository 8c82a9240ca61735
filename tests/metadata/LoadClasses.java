import java.nio.file.Files;
import java.nio.file.Path;

/** Initialises the classes of classes.txt, and then calls `finish`. */
public class LoadClasses {
    static void finish() {}

    public static void main(String[] args) throws Exception {
        for (String name : Files.readAllLines(Path.of("classes.txt"))) {
            Class.forName(name);
        }
        finish();
    }
}
