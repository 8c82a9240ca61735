package library;

import java.time.Instant;
import java.time.LocalDate;

/** The clocks agree with each other and with sleep. */
public class Clocks {
    public static void main(String[] args) throws Exception {
        long millis = System.currentTimeMillis();
        long nanos = System.nanoTime();
        Thread.sleep(20);
        System.out.println(System.nanoTime() - nanos >= 20_000_000);
        System.out.println(System.currentTimeMillis() - millis >= 19);
        System.out.println(Math.abs(Instant.now().toEpochMilli() - millis) < 60_000);
        System.out.println(LocalDate.now().getYear() >= 2020);
    }
}
