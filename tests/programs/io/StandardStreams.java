// stderr: compare
package io;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;

/** The two output streams, raw bytes and redirection. */
public class StandardStreams {
    public static void main(String[] args) throws Exception {
        PrintStream original = System.out;
        ByteArrayOutputStream captured = new ByteArrayOutputStream();
        System.setOut(new PrintStream(captured, true));
        System.out.println("captured");
        System.setOut(original);
        System.out.print(captured.toString().toUpperCase());
        System.err.println("to stderr");
        System.setIn(new ByteArrayInputStream(new byte[] {7}));
        System.out.println(System.in.read());
        new FileOutputStream(FileDescriptor.out).write(new byte[] {'r', 'a', 'w', 0, (byte) 0xFF, '\n'});
        System.out.print("no newline at the end");
    }
}
