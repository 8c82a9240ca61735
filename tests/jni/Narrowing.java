import java.util.Arrays;

/** Passes an int that does not fit a boolean, byte, char or short through each JNI setter, argument and result. */
public class Narrowing {
    static boolean staticFlag;
    boolean flag;

    native int setFields(int value);
    static native void passArguments(int value);
    static native void fillArray(boolean[] array, int value);
    static native int getElement(boolean[] array, int index);
    static native boolean returnBoolean(int value);
    static native byte returnByte(int value);
    static native char returnChar(int value);
    static native short returnShort(int value);

    static void printArguments(boolean flag, byte small, char letter, short medium) {
        System.out.println("  " + flag + " " + (flag == true) + " " + small + " " + (int) letter + " " + medium);
    }

    public static void main(String[] args) {
        System.loadLibrary("narrowing");
        for (int value : new int[] {0, 1, 2, 3, 0x80, 0xff, 0x100, 0x18001, -2}) {
            Narrowing object = new Narrowing();
            System.out.println(value + ": " + object.setFields(value) + " " + object.flag + " " + staticFlag);
            passArguments(value);
            printArguments(returnBoolean(value), returnByte(value), returnChar(value), returnShort(value));
            boolean[] array = new boolean[2];
            fillArray(array, value);
            System.out.println("  " + Arrays.toString(array) + " " + getElement(array, 0) + " " + getElement(array, 1));
        }
    }
}
