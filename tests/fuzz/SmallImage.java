import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.DeflaterOutputStream;
import jdk.tools.jlink.internal.BasicImageWriter;

/** Writes a module image of a few hundred bytes with jlink's own writer, for the fuzzer to start from. */
public class SmallImage {
    static final BasicImageWriter index = new BasicImageWriter();
    static final ByteArrayOutputStream resources = new ByteArrayOutputStream();

    static ByteBuffer buffer(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.nativeOrder());
    }

    static void add(String path, byte[] stored, int size) {
        index.addLocation(path, resources.size(), stored.length == size ? 0 : stored.length, size);
        resources.writeBytes(stored);
    }

    public static void main(String[] args) throws Exception {
        add("/packages/java.lang", buffer(8).putInt(0).putInt(index.addString("java.base")).array(), 8);
        add("/java.base/java/lang/Object.class", new byte[16], 16);

        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (DeflaterOutputStream out = new DeflaterOutputStream(packed)) {
            out.write(new byte[100]);
        }
        ByteBuffer resource = buffer(29 + packed.size()).putInt(0xcafefafa).putLong(packed.size()).putLong(100);
        resource.putInt(index.addString("zip")).putInt(-1).put((byte) 1).put(packed.toByteArray());
        add("/java.base/java/lang/String.class", resource.array(), 100);

        ByteArrayOutputStream image = new ByteArrayOutputStream();
        image.writeBytes(index.getBytes());
        resources.writeTo(image);
        Files.write(Path.of(args[0]), image.toByteArray());
    }
}
