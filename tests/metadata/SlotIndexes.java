import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;

/** Prints the index that the VM dispatches method handles through, for slots whose order is certain. */
public class SlotIndexes {
    interface Named { int id(); }
    interface Sized { default int size() { return 0; } }
    static class Animal { int legs() { return 4; } final int eyes() { return 2; } }
    static class Bird extends Animal { int legs() { return 2; } }
    static class Cat extends Animal { public int legs() { return 4; } }
    abstract static class Pet extends Animal implements Named {}
    static class Dog extends Pet implements Sized { public int id() { return 1; } }
    static final class Fish extends Animal { public int fins() { return 2; } }

    static void printIndex(Class<?> type, String name) throws Exception {
        MethodHandle handle = MethodHandles.lookup().findVirtual(type, name, MethodType.methodType(int.class));
        Method getMember = MethodHandle.class.getDeclaredMethod("internalMemberName");
        getMember.setAccessible(true);
        Object member = getMember.invoke(handle);
        Method getInfo = Class.forName("java.lang.invoke.MethodHandleNatives").getDeclaredMethod("getMemberVMInfo", member.getClass());
        getInfo.setAccessible(true);
        System.out.println(type.getSimpleName() + "." + name + " " + ((Object[]) getInfo.invoke(null, member))[0]);
    }

    public static void main(String[] args) throws Exception {
        printIndex(Object.class, "hashCode");
        printIndex(Animal.class, "legs");
        printIndex(Animal.class, "eyes");
        printIndex(Bird.class, "legs");
        printIndex(Cat.class, "legs");
        printIndex(Named.class, "id");
        printIndex(Pet.class, "id");
        printIndex(Dog.class, "id");
        printIndex(Dog.class, "size");
        printIndex(Fish.class, "fins");
    }
}
