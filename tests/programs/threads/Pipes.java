package threads;

import java.io.BufferedReader;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;

/** One thread writes what another reads. */
public class Pipes {
    public static void main(String[] args) throws Exception {
        PipedWriter writer = new PipedWriter();
        BufferedReader reader = new BufferedReader(new PipedReader(writer));
        new Thread(() -> {
            try (PrintWriter out = new PrintWriter(writer, true)) {
                out.println("through");
                out.println("the pipe");
            }
        }).start();
        reader.lines().forEach(System.out::println);
    }
}
