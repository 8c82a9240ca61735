// args: one 2 -three 四
package basics;

/** The command line reaches main. */
public class Arguments {
    public static void main(String[] args) {
        System.out.println(args.length);
        for (String argument : args) {
            System.out.println(argument);
        }
    }
}
