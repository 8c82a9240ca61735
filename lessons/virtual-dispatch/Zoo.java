public class Zoo {
  static int feet(Animal a) { return a.legs(); }
  static String greet(Animal a) { return "animal"; }
  static String greet(Bird b) { return "bird"; }
  public static void main(String[] args) {
    Animal pet = new Bird();
    int legs = feet(pet) + feet(new Cat());
    String word = greet(pet);
    System.out.println(word);
  }
}
class Animal { public int legs() { return 4; } }
class Bird extends Animal { public int legs() { return 2; } }
class Cat extends Animal { }
