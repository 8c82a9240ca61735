/** Prints what must stay text in an export, and what must not be in one. With an argument it never ends. */
public class Hostile {
    public static void main(String[] args) {
        while (args.length > 0) {}
        System.out.println("</script><script>hit=1</script><!--");
        System.out.println("<img src=x onerror='hit=1'>&amp; ]]>");
        System.out.println("\u001b]0;title\u0007\u009b2J\u202e\uffff");
        System.out.println(String.join(" ", System.getProperty("user.name"), System.getenv("USER"), System.getenv("HOME")));
        System.out.println(System.getProperty("user.dir"));
        System.out.println(new java.io.File("Hostile.class").getAbsoluteFile().exists());
    }
}
