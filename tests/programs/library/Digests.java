package library;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** Message digests and checksums. */
public class Digests {
    public static void main(String[] args) throws Exception {
        byte[] message = "The quick brown fox".getBytes();
        for (String algorithm : List.of("MD5", "SHA-1", "SHA-256", "SHA-512")) {
            System.out.println(
                    HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(message)));
        }
        for (Checksum checksum : List.of(new CRC32(), new CRC32C(), new Adler32())) {
            checksum.update(message);
            checksum.update('!');
            checksum.update(ByteBuffer.allocateDirect(19).put(message).flip());
            System.out.println(checksum.getValue());
        }
    }
}
