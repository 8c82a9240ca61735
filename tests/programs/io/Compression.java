package io;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.Inflater;

/** Deflate and gzip, with good data and bad. */
public class Compression {
    public static void main(String[] args) throws Exception {
        byte[] text = "to be or not to be ".repeat(200).getBytes();
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(text);
        }
        byte[] unpacked = new GZIPInputStream(new ByteArrayInputStream(packed.toByteArray())).readAllBytes();
        System.out.println(Arrays.equals(text, unpacked) + " " + (packed.size() < 200));
        Deflater deflater = new Deflater(Deflater.BEST_COMPRESSION);
        deflater.setDictionary("to be".getBytes());
        deflater.setInput(text);
        deflater.finish();
        ByteBuffer direct = ByteBuffer.allocateDirect(500);
        deflater.deflate(direct);
        deflater.end();
        Inflater inflater = new Inflater();
        inflater.setInput(direct.flip());
        System.out.println(inflater.inflate(unpacked) + " " + inflater.needsDictionary());
        inflater.setDictionary("to be".getBytes());
        System.out.println(inflater.inflate(unpacked) + " " + inflater.getAdler());
        inflater.reset();
        inflater.setInput(text);
        try {
            inflater.inflate(unpacked);
        } catch (DataFormatException e) {
            System.out.println(e);
        }
    }
}
