package nio;

import java.io.File;
import java.net.URI;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.Map;

public class FileSystemKinds {
    public static void main(String[] args) throws Exception {
        try (FileSystem zip = FileSystems.newFileSystem(Path.of("made.zip"), Map.of("create", "true"))) {
            Files.writeString(zip.getPath("inside.txt"), "packed");
        }
        try (FileSystem zip = FileSystems.newFileSystem(Path.of("made.zip"))) {
            System.out.println(Files.readString(zip.getPath("inside.txt")));
        }
        FileSystem image = FileSystems.getFileSystem(URI.create("jrt:/"));
        System.out.println(Files.size(image.getPath("/modules/java.base/java/lang/Object.class")));

        Path file = Files.writeString(Path.of("文件 é.txt"), "text");
        FileStore store = Files.getFileStore(file);
        System.out.println(store.type() + " " + store.getBlockSize() + " " + (store.getTotalSpace() > 0));
        UserPrincipal owner = Files.getOwner(file);
        UserPrincipalLookupService users = FileSystems.getDefault().getUserPrincipalLookupService();
        System.out.println(owner.equals(users.lookupPrincipalByName(owner.getName())));
        try {
            users.lookupPrincipalByGroupName("no such group");
        } catch (UserPrincipalNotFoundException e) {
            System.out.println(e);
        }
        Files.setLastModifiedTime(file, FileTime.fromMillis(1234567890123L));
        Path copy = Files.copy(file, Path.of("copy"), StandardCopyOption.COPY_ATTRIBUTES);
        System.out.println(Files.getLastModifiedTime(copy) + " " + Files.mismatch(file, copy));
        System.out.println(Files.probeContentType(file));

        Files.createSymbolicLink(Path.of("link"), copy);
        String here = new File("").getCanonicalPath();
        for (String name : new String[] {"link", "no/such/../file", "./copy/.", "link/below", "no/../link"})
            System.out.println(new File(name).getCanonicalPath().substring(here.length()));
        System.out.println(new File("/..").getCanonicalPath());
        Files.createSymbolicLink(Path.of("loop"), Path.of("loop"));
        for (String name : new String[] {"loop", "loop/below", "x".repeat(300), "x/".repeat(3000)}) {
            try {
                System.out.println(new File(name).getCanonicalPath().length() - here.length());
            } catch (java.io.IOException e) {
                System.out.println(e);
            }
        }
        System.out.println(new File("half\ud800").createNewFile() + " " + new File("half?").exists());
    }
}
