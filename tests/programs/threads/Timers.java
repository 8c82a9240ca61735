package threads;

import java.util.Timer;
import java.util.TimerTask;

/** Timer runs tasks in the order of their times. */
public class Timers {
    public static void main(String[] args) {
        Timer timer = new Timer("ticker");
        timer.scheduleAtFixedRate(new TimerTask() {
            int ticks;

            @Override
            public void run() {
                System.out.println(Thread.currentThread().getName() + " " + ++ticks);
                if (ticks == 3) {
                    timer.cancel();
                }
            }
        }, 5, 5);
    }
}
