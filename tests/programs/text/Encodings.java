package text;

import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;

/** Base64, URL encoding and URIs. */
public class Encodings {
    public static void main(String[] args) {
        String encoded = Base64.getEncoder().encodeToString("Java 虚拟机".getBytes(StandardCharsets.UTF_8));
        System.out.println(encoded + " "
                + new String(Base64.getDecoder().decode(encoded), StandardCharsets.UTF_8));
        System.out.println(URLEncoder.encode("a b&c=中", StandardCharsets.UTF_8));
        URI uri = URI.create("https://example.org:8080/docs/a/../b?q=1#top").normalize();
        System.out.println(uri.getPort() + " " + uri.getPath() + " " + uri.resolve("c"));
    }
}
