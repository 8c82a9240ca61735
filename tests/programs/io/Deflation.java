package io;

import java.nio.ByteBuffer;
import java.util.zip.*;

public class Deflation {
    public static void main(String[] args) throws Exception {
        byte[] words = "the quick brown fox".getBytes(), text = "the quick brown fox jumps; ".repeat(40).getBytes();
        Deflater deflater = new Deflater();
        deflater.setDictionary(words);
        deflater.setInput(ByteBuffer.allocateDirect(text.length).put(text).flip());
        deflater.setLevel(1);
        deflater.finish();
        ByteBuffer packed = ByteBuffer.allocateDirect(2000);
        while (!deflater.finished())
            deflater.deflate(packed);
        System.out.println(deflater.getBytesRead() + " " + deflater.getAdler());
        deflater.end();

        Inflater inflater = new Inflater();
        inflater.setInput(packed.flip());
        ByteBuffer unpacked = ByteBuffer.allocateDirect(2000);
        System.out.println(inflater.inflate(unpacked) + " " + inflater.needsDictionary() + " " + inflater.getAdler());
        try {
            inflater.setDictionary(text);
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
        inflater.setDictionary(words);
        System.out.println(inflater.inflate(unpacked) + " " + inflater.finished());
        for (Checksum sum : new Checksum[] {new CRC32(), new CRC32C(), new Adler32()}) {
            sum.update(unpacked.duplicate().flip().position(3));
            sum.update(200);
            System.out.println(sum.getValue());
        }

        inflater.reset();
        inflater.setInput(words);
        try {
            inflater.inflate(new byte[10]);
        } catch (DataFormatException e) {
            System.out.println(e + " after " + inflater.getBytesRead());
        }
    }
}
