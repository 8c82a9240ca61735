package io;

import java.io.BufferedWriter;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileReader;
import java.io.FileWriter;
import java.io.IOException;
import java.io.LineNumberReader;
import java.io.PrintWriter;
import java.io.Writer;

/** Writing, appending and reading with java.io. */
public class TextFiles {
    public static void main(String[] args) throws Exception {
        try (PrintWriter out = new PrintWriter(new FileWriter("笔记 1.txt"))) {
            out.println("first 行");
        }
        try (Writer out = new BufferedWriter(new FileWriter("笔记 1.txt", true))) {
            out.write("second");
        }
        try (LineNumberReader in = new LineNumberReader(new FileReader("笔记 1.txt"))) {
            in.lines().forEach(line -> System.out.println(in.getLineNumber() + " " + line));
        }
        FileInputStream in = new FileInputStream("笔记 1.txt");
        System.out.println(in.available() + " " + in.skip(6) + " " + in.read() + " "
                + in.readAllBytes().length);
        in.close();
        try {
            in.read();
        } catch (IOException e) {
            System.out.println(e);
        }
        try {
            new FileReader("absent.txt");
        } catch (FileNotFoundException e) {
            System.out.println(e);
        }
        try {
            new FileInputStream(".");
        } catch (FileNotFoundException e) {
            System.out.println(e);
        }
    }
}
