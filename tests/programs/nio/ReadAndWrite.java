package nio;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;

/** The everyday methods of Files, and their exceptions. */
public class ReadAndWrite {
    public static void main(String[] args) throws Exception {
        Path poem = Path.of("poem.txt");
        Files.writeString(poem, "床前明月光\n");
        Files.write(poem, List.of("second", "third"), StandardOpenOption.APPEND);
        System.out.println(Files.size(poem) + " " + Files.readAllLines(poem));
        Path copy = Files.copy(poem, Path.of("copy.txt"));
        System.out.println(Files.mismatch(poem, copy));
        try (Stream<String> lines = Files.lines(Files.move(copy, Path.of("moved.txt")))) {
            System.out.println(lines.count());
        }
        try {
            Files.readString(copy);
        } catch (NoSuchFileException e) {
            System.out.println(e);
        }
        try {
            Files.createFile(poem);
        } catch (FileAlreadyExistsException e) {
            System.out.println(e);
        }
        try {
            Files.createDirectory(poem.resolve("below"));
        } catch (IOException e) {
            System.out.println(e);
        }
        System.out.println(Files.deleteIfExists(poem) + " " + Files.exists(poem));
    }
}
