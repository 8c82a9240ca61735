package collections;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;

/** Dijkstra's algorithm with a PriorityQueue. */
public class ShortestPaths {
    record Edge(String to, int cost) {}

    public static void main(String[] args) {
        Map<String, List<Edge>> roads = Map.of(
                "A", List.of(new Edge("B", 7), new Edge("C", 2)),
                "B", List.of(new Edge("D", 1)),
                "C", List.of(new Edge("B", 3), new Edge("D", 9)));
        Map<String, Integer> best = new LinkedHashMap<>();
        Queue<Edge> frontier = new PriorityQueue<>(Comparator.comparingInt(Edge::cost));
        frontier.add(new Edge("A", 0));
        while (!frontier.isEmpty()) {
            Edge here = frontier.poll();
            if (best.putIfAbsent(here.to(), here.cost()) == null) {
                for (Edge road : roads.getOrDefault(here.to(), List.of())) {
                    frontier.add(new Edge(road.to(), here.cost() + road.cost()));
                }
            }
        }
        System.out.println(best);
    }
}
