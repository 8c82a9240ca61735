// jdk: 25
// stdin: Duke

/** A compact source file has no class declaration, and imports all of java.base. */
List<String> greetings = List.of("Hello", "你好");

void main() {
    String name = IO.readln("Name? ");
    for (String greeting : greetings) {
        IO.println(greeting + ", " + name);
    }
    IO.println(getClass().getName());
}
