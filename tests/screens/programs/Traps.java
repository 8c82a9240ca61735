import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.locks.ReentrantLock;

/** What a picture could easily get wrong. */
public class Traps {
    static class Animal {
        int legs = 2;
    }

    static class Dog extends Animal {
        int legs = 4;
    }

    static void hiding() {
        Dog dog = new Dog();
        Animal animal = dog;
        List<Integer> list = new ArrayList<>();
        list.add(7);
    }

    static void strengths() {
        Reference<int[]> soft = new SoftReference<>(new int[1000]);
        Reference<int[]> both = new WeakReference<>(soft.get());
        Reference<Dog> phantom = new PhantomReference<>(new Dog(), null);
    }

    static void numbers() {
        double tiny = -Double.MIN_NORMAL;
        long factorial = 2432902008176640000L;
        tiny += factorial;
    }

    static void locking() {
        ReentrantLock lock = new ReentrantLock();
        lock.lock();
        lock.lock();
        for (int i = 0; i < 100; i++) {
            System.out.println(new int[i].length);
        }
    }

    static void emoji() {
        String face = "\ud83d\ude00";
    }
}
