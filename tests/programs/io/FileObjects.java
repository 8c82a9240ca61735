package io;

import java.io.File;
import java.util.Arrays;

/** The operations of java.io.File. */
public class FileObjects {
    public static void main(String[] args) throws Exception {
        File folder = new File("a/b");
        File file = new File(folder, "note.txt");
        System.out.println(folder.mkdirs() + " " + file.createNewFile() + " " + file.createNewFile());
        System.out.println(file.isFile() + " " + folder.isDirectory() + " " + file.length() + " "
                + file.canRead());
        System.out.println(file.setLastModified(1_000_000_000_000L) + " " + file.lastModified());
        System.out.println(file.canExecute() + " " + file.setExecutable(true) + " " + file.canExecute());
        System.out.println(new File("a/../a/b").getCanonicalFile().equals(folder.getAbsoluteFile()));
        System.out.println(folder.delete() + " " + file.renameTo(new File("a/moved")) + " "
                + folder.delete());
        System.out.println(Arrays.toString(new File("a").list()) + " " + folder.list());
        File temporary = File.createTempFile("test", ".tmp", new File("."));
        temporary.deleteOnExit();
        System.out.println(temporary.exists() + " " + (temporary.getTotalSpace() > 0));
    }
}
