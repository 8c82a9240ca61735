// classpath: /usr/share/java/jasmin-sable.jar:/usr/share/java/cup.jar
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Method;

/** A real jar: Jasmin assembles a class. */
public class Assembler {
    static final int ROUNDS = 19;

    static String source() {
        StringBuilder text = new StringBuilder(".class public Sample\n.super java/lang/Object\n");
        for (int i = 0; i < 100; i++) {
            text.append(".method static m").append(i).append("(I)I\n.limit stack 2\n.limit locals 1\n");
            text.append("Loop:\niinc 0 -1\niload_0\nifgt Loop\nldc \"text ").append(i).append("\"\n");
            text.append("invokevirtual java/lang/String/length()I\nireturn\n.end method\n");
        }
        return text.toString();
    }

    public static void main(String[] args) throws Exception {
        // Found by reflection, so that all benchmarks compile without the jar.
        Method assemble = Class.forName("jasmin.Main")
                .getMethod("assemble", InputStream.class, OutputStream.class, boolean.class);
        byte[] source = source().getBytes();
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            assemble.invoke(null, new ByteArrayInputStream(source), out, false);
            checksum += out.size();
        }
        System.out.println(checksum);
    }
}
