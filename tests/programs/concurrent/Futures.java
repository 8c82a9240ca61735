package concurrent;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Chains of CompletableFutures. */
public class Futures {
    public static void main(String[] args) {
        CompletableFuture<Integer> price = CompletableFuture.supplyAsync(() -> 20);
        CompletableFuture<Integer> count =
                CompletableFuture.supplyAsync(() -> "3").thenApplyAsync(Integer::parseInt);
        System.out.println(price.thenCombine(count, (a, b) -> a * b)
                .thenCompose(n -> CompletableFuture.completedFuture(n + 1)).join());
        System.out.println(count.thenApply(n -> n / 0).handle((value, problem) -> problem.toString()).join());
        System.out.println(new CompletableFuture<String>()
                .completeOnTimeout("timed out", 5, TimeUnit.MILLISECONDS).join());
    }
}
