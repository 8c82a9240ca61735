public class Puzzle {
  static int tricky() {
    int x = 1;
    try {
      return x;
    } finally {
      x = 2;
    }
  }
}
