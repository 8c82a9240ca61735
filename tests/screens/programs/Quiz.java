public class Quiz {
    int size() {
        return 1;
    }

    public static void main(String[] args) {
        Quiz quiz = new Big();
        int n = 9 - quiz.size();
        if (n > 5) {
            n += 3;
            long[] huge = new long[1 << 20];
        }
    }
}

class Big extends Quiz {
    int size() {
        return 2;
    }
}
