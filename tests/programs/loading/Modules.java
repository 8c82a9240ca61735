package loading;

/** The boot layer and its exports. */
public class Modules {
    public static void main(String[] args) {
        Module base = Object.class.getModule();
        Module own = Modules.class.getModule();
        System.out.println(base + " " + own.isNamed() + " " + own.canRead(base));
        System.out.println(base.isExported("java.util") + " " + base.isExported("jdk.internal.misc") + " "
                + base.isOpen("java.lang"));
        System.out.println(ModuleLayer.boot().findModule("java.logging"));
        System.out.println(String.class.getPackage() + " " + Modules.class.getPackage());
    }
}
