package io;

import java.io.FileOutputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** A zip archive is written, listed and opened as a file system. */
public class ZipFiles {
    public static void main(String[] args) throws Exception {
        try (ZipOutputStream zip = new ZipOutputStream(new FileOutputStream("books.zip"))) {
            for (String name : List.of("a.txt", "书/b.txt")) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write(name.repeat(3).getBytes());
            }
        }
        try (ZipFile zip = new ZipFile("books.zip")) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                System.out.println(entry + " " + entry.getCrc() + " "
                        + new String(zip.getInputStream(entry).readAllBytes()));
            }
        }
        try (var archive = FileSystems.newFileSystem(Path.of("books.zip"))) {
            System.out.println(Files.readString(archive.getPath("a.txt")));
        }
    }
}
