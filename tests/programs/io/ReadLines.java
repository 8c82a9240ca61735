// stdin: >first
// stdin:
// stdin: last
package io;

import java.io.BufferedReader;
import java.io.InputStreamReader;

/** Standard input as bytes and as lines, to its end. */
public class ReadLines {
    public static void main(String[] args) throws Exception {
        System.out.println((char) System.in.read());
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = reader.readLine()) != null; ) {
            System.out.println(line.length() + " " + line);
        }
        System.out.println(System.in.read());
    }
}
