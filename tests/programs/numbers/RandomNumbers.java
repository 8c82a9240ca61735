package numbers;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;

/** Seeded generators repeat, and unseeded ones keep to their bounds. */
public class RandomNumbers {
    public static void main(String[] args) {
        Random random = new Random(42);
        System.out.println(random.nextInt(100) + " " + random.nextLong() + " " + random.nextDouble() + " "
                + random.nextGaussian());
        System.out.println(new SplittableRandom(7).ints(5, 1, 7).boxed().toList());
        List<Integer> cards = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6));
        Collections.shuffle(cards, random);
        System.out.println(cards);
        System.out.println(Math.random() < 1 && ThreadLocalRandom.current().nextInt(5, 9) >= 5);
    }
}
