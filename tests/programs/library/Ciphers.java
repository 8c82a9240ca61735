package library;

import java.security.*;
import java.util.HexFormat;
import javax.crypto.*;
import javax.crypto.spec.*;

public class Ciphers {
    public static void main(String[] args) throws Exception {
        SecretKeySpec key = new SecretKeySpec("sixteen byte key".getBytes(), "AES");
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(128, new byte[12]));
        System.out.println(HexFormat.of().formatHex(cipher.doFinal("secret".getBytes())));

        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(key);
        System.out.println(HexFormat.of().formatHex(mac.doFinal("message".getBytes())));

        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(512, SecureRandom.getInstanceStrong());
        KeyPair pair = generator.generateKeyPair();
        Signature signature = Signature.getInstance("SHA256withRSA");
        signature.initSign(pair.getPrivate());
        byte[] signed = signature.sign();
        signature.initVerify(pair.getPublic());
        System.out.println(signature.verify(signed) + " " + new SecureRandom().generateSeed(4).length);
    }
}
