package loading;

import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;

/** A class goes when its loader does. */
public class Unloading {
    public static class Plugin {
        static Object state = new int[10];
    }

    static WeakReference<Class<?>> load() throws Exception {
        URL[] path = {Unloading.class.getProtectionDomain().getCodeSource().getLocation()};
        try (URLClassLoader loader = new URLClassLoader(path, null)) {
            WeakReference<Class<?>> plugin =
                    new WeakReference<>(Class.forName("loading.Unloading$Plugin", true, loader));
            System.gc();
            System.out.println(plugin.get());
            return plugin;
        }
    }

    public static void main(String[] args) throws Exception {
        WeakReference<Class<?>> plugin = load();
        System.gc();
        System.out.println(plugin.get());
    }
}
