package library;

import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;

/** A java.util.logging handler, which is told the calling method. */
public class Logging {
    public static void main(String[] args) {
        Logger logger = Logger.getLogger("shop");
        logger.setUseParentHandlers(false);
        logger.addHandler(new StreamHandler() {
            @Override
            public void publish(LogRecord entry) {
                System.out.println(entry.getLevel() + " " + entry.getSourceMethodName() + " "
                        + new SimpleFormatter().formatMessage(entry));
            }
        });
        logger.info("opened");
        logger.fine("not shown");
        logger.log(Level.WARNING, "{0} is sold out", "tea");
        System.getLogger("shop").log(System.Logger.Level.ERROR, "closed");
    }
}
