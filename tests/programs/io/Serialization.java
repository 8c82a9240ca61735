package io;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** An object graph with a cycle goes to bytes and back. */
public class Serialization {
    static class Named {
        String origin = "constructor";
    }

    static class Person extends Named implements Serializable {
        final String name;
        transient int age = 30;
        double[] marks = {1.5, 2};
        List<Person> friends = new ArrayList<>();
        Thread.State state = Thread.State.NEW;

        Person(String name) {
            this.name = name;
            origin = "changed";
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            age--;
        }
    }

    public static void main(String[] args) throws Exception {
        Person person = new Person("Mei");
        person.friends.add(person);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ObjectOutputStream out = new ObjectOutputStream(bytes);
        out.writeObject(person);
        out.flush();
        System.out.println(bytes.size() + " " + ObjectStreamClass.lookup(Person.class).getSerialVersionUID());
        Person copy = (Person) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))
                .readObject();
        System.out.println(Arrays.asList(copy.name, copy.age, copy.origin, copy.marks[0], copy.state,
                copy.friends.get(0) == copy));
        try {
            out.writeObject(new Named());
        } catch (NotSerializableException e) {
            System.out.println(e);
        }
    }
}
