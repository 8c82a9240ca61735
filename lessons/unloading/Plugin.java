public class Plugin {
    static int made;

    public Plugin() { made++; }
}
