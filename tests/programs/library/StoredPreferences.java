// flags: -Djava.util.prefs.userRoot=.
package library;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.prefs.Preferences;

public class StoredPreferences {
    public static void main(String[] args) throws Exception {
        Preferences node = Preferences.userRoot().node("course");
        node.putInt("lesson", 3);
        node.flush();
        node.sync();
        System.out.println(node.getInt("lesson", 0));
        System.out.println(Files.readString(Path.of(".java/.userPrefs/course/prefs.xml")));
    }
}
