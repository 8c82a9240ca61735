package basics;

/** Start-up and shutdown, with nothing between them. */
public class Empty {
    public static void main(String[] args) {}
}
