package library;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Timestamp;

/** The java.sql module is loaded by the platform class loader. */
public class Sql {
    public static void main(String[] args) {
        System.out.println(Timestamp.valueOf("2020-02-03 04:05:06.789").toLocalDateTime());
        System.out.println(Connection.class.getModule() + " " + Connection.class.getClassLoader().getName());
        try {
            DriverManager.getConnection("jdbc:absent:school");
        } catch (SQLException e) {
            System.out.println(e);
        }
    }
}
