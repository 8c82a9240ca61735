package library;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.Period;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAdjusters;

/** Calendar arithmetic with java.time. */
public class Dates {
    public static void main(String[] args) {
        LocalDate leap = LocalDate.of(2024, 2, 29);
        System.out.println(leap.plusYears(1) + " " + leap.getDayOfWeek() + " "
                + leap.with(TemporalAdjusters.lastDayOfYear()));
        System.out.println(Period.between(LocalDate.parse("1995-05-23"), leap) + " "
                + Duration.ofSeconds(100_000));
        System.out.println(leap.atTime(13, 5).format(DateTimeFormatter.ofPattern("yyyy/MM/dd HH:mm:ss")));
        try {
            LocalDate.of(2023, 2, 29);
        } catch (DateTimeException e) {
            System.out.println(e);
        }
    }
}
