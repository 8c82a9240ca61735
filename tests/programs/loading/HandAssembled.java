package loading;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Modifier;
import java.util.List;

/** A class file written byte by byte, for jsr_w, which Jasmin shortens to jsr. */
public class HandAssembled {
    static final int[] CODE = {
        0xC9, 0, 0, 0, 7, // 0: jsr_w 7
        0x1A, //             5: iload_0
        0xAC, //             6: ireturn
        0x4C, //             7: astore_1
        0x84, 0, 40, //      8: iinc 0, 40
        0xA9, 1 //          11: ret 1
    };

    static void writeShorts(DataOutputStream out, int... values) throws IOException {
        for (int value : values) {
            out.writeShort(value);
        }
    }

    static byte[] assemble() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeInt(0xCAFEBABE);
        writeShorts(out, 3, 45, 8); // version 45.3, and a constant pool of seven entries
        for (String text : List.of("loading/Adder", "java/lang/Object", "add", "(I)I", "Code")) {
            out.writeByte(1);
            out.writeUTF(text);
        }
        for (int name = 1; name <= 2; name++) {
            out.writeByte(7);
            out.writeShort(name);
        }
        writeShorts(out, Modifier.PUBLIC, 6, 7, 0, 0, 1); // no interfaces, no fields, one method
        writeShorts(out, Modifier.PUBLIC | Modifier.STATIC, 3, 4, 1, 5); // its one attribute is Code
        out.writeInt(12 + CODE.length);
        writeShorts(out, 1, 2); // max_stack and max_locals
        out.writeInt(CODE.length);
        for (int code : CODE) {
            out.writeByte(code);
        }
        writeShorts(out, 0, 0, 0); // no handlers, and no attributes of the code or the class
        return bytes.toByteArray();
    }

    public static void main(String[] args) throws Exception {
        Class<?> adder = MethodHandles.lookup().defineClass(assemble());
        System.out.println(adder.getMethod("add", int.class).invoke(null, 2));
    }
}
