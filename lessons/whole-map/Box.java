class Box {
    static Box last;
    int area;
}
