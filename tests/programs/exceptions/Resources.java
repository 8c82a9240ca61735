package exceptions;

import java.io.IOException;

/** Try-with-resources closes in reverse, and keeps suppressed exceptions. */
public class Resources {
    static class Door implements AutoCloseable {
        final String name;

        Door(String name) {
            this.name = name;
            System.out.println("open " + name);
        }

        @Override
        public void close() throws IOException {
            throw new IOException(name + " is stuck");
        }
    }

    public static void main(String[] args) {
        try (Door front = new Door("front"); Door none = null; Door back = new Door("back")) {
            throw new IllegalStateException("fire");
        } catch (IOException | IllegalStateException e) {
            e.printStackTrace(System.out);
        }
    }
}
