class Hen {
    static Egg laid = new Egg();
}

class Egg {
    static Hen hatched = new Hen();
}
