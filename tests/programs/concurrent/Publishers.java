package concurrent;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.SubmissionPublisher;

/** A reactive stream delivers its items in order. */
public class Publishers {
    public static void main(String[] args) {
        CompletableFuture<Void> done;
        try (SubmissionPublisher<String> news = new SubmissionPublisher<>()) {
            done = news.consume(System.out::println);
            List.of("load", "link", "initialize").forEach(news::submit);
        }
        done.join();
    }
}
