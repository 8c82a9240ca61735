public class Shop {
    static final int KB = 1024;
    static byte[][] carts = new byte[4][];

    static void serve(int customer) {
        byte[] page = new byte[700 * KB];
        carts[customer % 4] = new byte[300 * KB];
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 600; i++) serve(i);
        loadPlugins();
    }

    static class Plugin {}

    static class PluginLoader extends ClassLoader {
        PluginLoader(byte[] code) {
            defineClass(null, code, 0, code.length);
        }
    }

    static void loadPlugins() throws Exception {
        byte[] code = Shop.class.getResourceAsStream("Shop$Plugin.class").readAllBytes();
        var plugins = new PluginLoader[600];
        for (int i = 0; i < plugins.length; i++) plugins[i] = new PluginLoader(code);
        System.out.println(plugins.length);
    }
}
