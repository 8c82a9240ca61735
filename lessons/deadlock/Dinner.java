public class Dinner {
    static void eat(Object first, Object second) {
        synchronized (first) {
            synchronized (second) {
                System.out.println("eats");
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Object knife = new Knife(), fork = new Fork();
        race(() -> eat(knife, fork), () -> eat(fork, knife));
        race(() -> new Hen(), () -> new Egg());
    }

    static void race(Runnable one, Runnable other) throws Exception {
        Thread a = new Thread(one, "A"), b = new Thread(other, "B");
        a.start(); b.start();
        a.join(); b.join();
    }
}

class Knife {}

class Fork {}
