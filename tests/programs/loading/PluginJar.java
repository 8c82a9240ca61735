package loading;

import java.io.File;
import java.io.FileOutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.function.Supplier;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** A jar is written, and a class and a resource are loaded from it. */
public class PluginJar {
    public static class Plugin implements Supplier<String> {
        @Override
        public String get() {
            return "version " + getClass().getPackage().getImplementationVersion();
        }
    }

    public static void main(String[] args) throws Exception {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.IMPLEMENTATION_VERSION, "2.7");
        String entry = "loading/PluginJar$Plugin.class";
        try (JarOutputStream jar = new JarOutputStream(new FileOutputStream("plugin.jar"), manifest)) {
            jar.putNextEntry(new JarEntry(entry));
            ClassLoader.getSystemResourceAsStream(entry).transferTo(jar);
            jar.putNextEntry(new JarEntry("note.txt"));
            jar.write("from the jar".getBytes());
        }
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {new File("plugin.jar").toURI().toURL()}, null)) {
            System.out.println(((Supplier<?>) loader.loadClass(Plugin.class.getName()).getConstructor()
                    .newInstance()).get());
            System.out.println(new String(loader.getResourceAsStream("note.txt").readAllBytes()));
        }
    }
}
