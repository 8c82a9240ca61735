package io;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.function.IntSupplier;

/** Records, lambdas, exceptions and singletons each have their own serial form. */
public class SerialForms {
    record Point(int x, String label) implements Serializable {}

    static class Singleton implements Serializable {
        static final Singleton INSTANCE = new Singleton();

        private Object readResolve() {
            return INSTANCE;
        }
    }

    static Object copy(Object object) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(object);
        }
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    public static void main(String[] args) throws Exception {
        int base = args.length + 40;
        System.out.println(copy(new Point(1, "one")));
        System.out.println(((IntSupplier) copy((IntSupplier & Serializable) () -> base + 2)).getAsInt());
        System.out.println(copy(Singleton.INSTANCE) == Singleton.INSTANCE);
        ((Exception) copy(new Exception("travelled"))).printStackTrace(System.out);
    }
}
