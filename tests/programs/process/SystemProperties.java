// flags: -Dgreeting=你好 -Dempty -Dsize=12
package process;

import java.nio.file.Path;

/** Properties and the environment. */
public class SystemProperties {
    public static void main(String[] args) {
        String[] names = {
            "greeting", "empty", "absent", "java.version", "java.specification.version", "java.class.version",
            "java.vm.specification.version", "os.name", "os.arch", "file.separator", "path.separator",
            "file.encoding", "native.encoding", "java.io.tmpdir", "user.name", "user.home"
        };
        for (String name : names) {
            System.out.println(name + "=" + System.getProperty(name));
        }
        System.out.println(Integer.getInteger("size") + " " + Runtime.version().feature());
        System.out.println(Path.of(System.getProperty("user.dir")).getFileName());
        System.out.println(System.getenv("TZ") + " " + System.getenv().containsKey("PATH"));
        System.out.println(Runtime.getRuntime().availableProcessors() > 0);
    }
}
