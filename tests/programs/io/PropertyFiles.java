package io;

import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;

/** Properties are stored and loaded. */
public class PropertyFiles {
    public static void main(String[] args) throws Exception {
        Properties settings = new Properties();
        settings.load(new StringReader("# comment\nname = \\u4e2d\\\n  text\nsize: 3"));
        try (OutputStream out = new FileOutputStream("settings.properties")) {
            settings.store(out, null);
        }
        Files.readAllLines(Path.of("settings.properties")).stream().skip(1).sorted()
                .forEach(System.out::println);
        System.out.println(settings.getProperty("name") + " " + settings.getProperty("colour", "none"));
    }
}
