package nio;

import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Walking, matching and deleting a tree. */
public class Directories {
    public static void main(String[] args) throws Exception {
        Path root = Path.of("project");
        Files.createDirectories(root.resolve("src/main"));
        for (String name : List.of("README", "src/A.java", "src/main/B.java")) {
            Files.createFile(root.resolve(name));
        }
        try (DirectoryStream<Path> sources = Files.newDirectoryStream(root.resolve("src"), "*.java")) {
            sources.forEach(System.out::println);
        }
        try {
            Files.delete(root);
        } catch (DirectoryNotEmptyException e) {
            System.out.println(e);
        }
        try (Stream<Path> tree = Files.walk(root)) {
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                System.out.println(root.relativize(path) + " " + Files.isDirectory(path));
                Files.delete(path);
            }
        }
        System.out.println(Files.isDirectory(Files.createTempDirectory(Path.of("."), "work")));
    }
}
