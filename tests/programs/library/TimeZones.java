package library;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;

/** The time-zone database is read from the JDK. */
public class TimeZones {
    public static void main(String[] args) {
        Instant instant = Instant.ofEpochSecond(1_600_000_000);
        System.out.println(instant.atZone(ZoneId.of("Asia/Shanghai")));
        System.out.println(LocalDateTime.of(2021, 3, 28, 2, 30).atZone(ZoneId.of("Europe/Paris")));
        System.out.println(ZoneId.systemDefault().getRules().getOffset(instant));
    }
}
