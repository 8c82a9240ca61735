// jdk: 25
package modern;

/** An instance main needs neither static nor arguments. */
public class InstanceMain {
    private final String greeting = "from an instance";

    void main() {
        System.out.println(greeting);
    }
}
