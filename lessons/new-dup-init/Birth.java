public class Birth {
  public static void main(String[] args) {
    Dog d = new Dog(3);
    new Dog(5);
    System.out.println(d.years);
  }
}
class Dog {
  int legs = 4;
  int years;
  Dog(int years) {
    this.years = years;
  }
}
