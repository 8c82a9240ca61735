package library;

import java.text.SimpleDateFormat;
import java.util.Calendar;
import java.util.Date;

/** Date, Calendar and SimpleDateFormat. */
public class OldDates {
    public static void main(String[] args) throws Exception {
        SimpleDateFormat format = new SimpleDateFormat("yyyy-MM-dd HH:mm:ss");
        Calendar calendar = Calendar.getInstance();
        calendar.setTime(format.parse("2000-01-31 12:00:00"));
        calendar.add(Calendar.MONTH, 1);
        System.out.println(format.format(calendar.getTime()) + " " + calendar.get(Calendar.DAY_OF_YEAR));
        System.out.println(new Date(0));
    }
}
