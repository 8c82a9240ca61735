package io;

import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.FileOutputStream;
import java.io.RandomAccessFile;

/** Data streams and random access. */
public class BinaryFiles {
    public static void main(String[] args) throws Exception {
        try (DataOutputStream out = new DataOutputStream(new FileOutputStream("data.bin"))) {
            out.writeInt(0xCAFEBABE);
            out.writeDouble(Math.E);
            out.writeUTF("nul\0中");
            out.flush();
        }
        try (RandomAccessFile file = new RandomAccessFile("data.bin", "rw")) {
            file.seek(4);
            System.out.println(file.readDouble() + " " + file.readUTF().length() + " "
                    + file.getFilePointer());
            file.seek(30);
            file.writeShort(-2);
            file.getFD().sync();
            System.out.println(file.length());
            file.setLength(2);
            file.seek(0);
            System.out.println(file.readUnsignedShort());
            try {
                file.readInt();
            } catch (EOFException e) {
                System.out.println(e);
            }
        }
    }
}
