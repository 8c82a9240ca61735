package loading;

import java.io.DataInputStream;
import java.text.MessageFormat;
import java.util.ResourceBundle;

/** Resources from the class path and from the JDK's image. */
public class ClassPathResources {
    public static void main(String[] args) throws Exception {
        ResourceBundle messages = ResourceBundle.getBundle("loading.messages");
        System.out.println(MessageFormat.format(messages.getString("greeting"), "Duke"));
        System.out.println(ClassPathResources.class.getResource("messages.properties").getProtocol());
        System.out.println(ClassPathResources.class.getResource("/absent.txt"));
        System.out.println(Object.class.getResource("Object.class"));
        try (DataInputStream in = new DataInputStream(Object.class.getResourceAsStream("Object.class"))) {
            System.out.println(Integer.toHexString(in.readInt()));
        }
    }
}
