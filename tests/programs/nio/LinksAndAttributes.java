package nio;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;

/** Times, permissions, owners and links. */
public class LinksAndAttributes {
    public static void main(String[] args) throws Exception {
        Path file = Files.writeString(Path.of("file"), "12345");
        Files.setLastModifiedTime(file, FileTime.fromMillis(1_234_567_890_000L));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(Path.of("link"), file);
        PosixFileAttributes attributes = Files.readAttributes(link, PosixFileAttributes.class);
        System.out.println(attributes.size() + " " + attributes.lastModifiedTime());
        System.out.println(PosixFilePermissions.toString(attributes.permissions()) + " "
                + attributes.owner().getName().isEmpty());
        System.out.println(Files.isSymbolicLink(link) + " " + Files.readSymbolicLink(link) + " "
                + link.toRealPath().getFileName());
        System.out.println(Files.isSameFile(file, Files.createLink(Path.of("hard"), file)));
        System.out.println(Files.isReadable(file) + " " + Files.isExecutable(file));
    }
}
