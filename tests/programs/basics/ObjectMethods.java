package basics;

/** The methods that every object has. */
public class ObjectMethods {
    static class Sheep implements Cloneable {
        long age = 3;
        int[] wool = {1};
    }

    static class Dolly extends Sheep {
        @Override
        public Dolly clone() throws CloneNotSupportedException {
            return (Dolly) super.clone();
        }
    }

    public static void main(String[] args) throws Exception {
        Dolly dolly = new Dolly();
        int hash = dolly.hashCode();
        Dolly copy = dolly.clone();
        System.out.println(copy.age);
        System.out.println(copy.wool == dolly.wool);
        System.out.println(copy.equals(dolly));
        System.out.println(hash == System.identityHashCode(dolly));
        System.out.println(
                dolly.toString().equals(Dolly.class.getName().concat("@").concat(Integer.toHexString(hash))));
        try {
            new ObjectMethods().clone();
        } catch (CloneNotSupportedException e) {
            System.out.println(e);
        }
    }
}
