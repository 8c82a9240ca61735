package text;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;

/** Encoding and decoding, good bytes and bad. */
public class Charsets {
    public static void main(String[] args) {
        for (String name : List.of("UTF-8", "UTF-16", "UTF-16LE", "UTF-32", "ISO-8859-1", "US-ASCII",
                "GBK")) {
            byte[] bytes = "Aé中😀".getBytes(Charset.forName(name));
            System.out.println(name + " " + HexFormat.of().formatHex(bytes) + " "
                    + new String(bytes, Charset.forName(name)));
        }
        byte[] broken = {'o', 'k', (byte) 0xE4, (byte) 0xB8};
        System.out.println(new String(broken, StandardCharsets.UTF_8));
        try {
            StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(broken));
        } catch (CharacterCodingException e) {
            System.out.println(e);
        }
        System.out.println(Charset.defaultCharset());
    }
}
