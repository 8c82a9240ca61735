/** Floating point in fields: bodies that attract each other. */
public class Orbits {
    static final int ROUNDS = 220000;

    static class Body {
        double x, y, vx, vy, mass;
    }

    static void advance(Body[] bodies, double time) {
        for (Body body : bodies) {
            for (Body other : bodies) {
                double dx = other.x - body.x;
                double dy = other.y - body.y;
                double squared = dx * dx + dy * dy + 0.01;
                double pull = time * other.mass / (squared * Math.sqrt(squared));
                body.vx += dx * pull;
                body.vy += dy * pull;
            }
        }
        for (Body body : bodies) {
            body.x += body.vx * time;
            body.y += body.vy * time;
        }
    }

    public static void main(String[] args) {
        Body[] bodies = new Body[10];
        for (int i = 0; i < bodies.length; i++) {
            bodies[i] = new Body();
            bodies[i].x = i;
            bodies[i].vy = i % 3 - 1;
            bodies[i].mass = 1.0 / (i + 1);
        }
        for (int round = 0; round < ROUNDS; round++) {
            advance(bodies, 0.001);
        }
        System.out.println(Double.doubleToLongBits(bodies[0].x + bodies[9].y));
    }
}
