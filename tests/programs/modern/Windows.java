// jdk: 25
package modern;

import java.util.stream.Gatherers;
import java.util.stream.Stream;

/** Stream gatherers. */
public class Windows {
    public static void main(String[] args) {
        System.out.println(Stream.of(1, 2, 3, 4, 5).gather(Gatherers.windowSliding(3)).toList());
        System.out.println(Stream.of(1, 2, 3, 4).gather(Gatherers.scan(() -> 0, Integer::sum)).toList());
    }
}
