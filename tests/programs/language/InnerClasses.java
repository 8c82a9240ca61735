package language;

/** Inner, local and anonymous classes reach the private members of their nest. */
public class InnerClasses {
    private int count = 1;

    private class Inner {
        private int next() {
            return ++count;
        }
    }

    public static void main(String[] args) {
        InnerClasses outer = new InnerClasses();
        Inner inner = outer.new Inner();
        long offset = args.length + 10;
        class Local {
            long value() {
                return offset + inner.next();
            }
        }
        var anonymous = new Local() {
            @Override
            long value() {
                return -super.value();
            }
        };
        System.out.println(new Local().value() + " " + anonymous.value() + " " + outer.count);
    }
}
