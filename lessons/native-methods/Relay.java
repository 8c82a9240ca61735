public class Relay {
    /* The body of twice is in relay.c:
    jint Java_Relay_twice(JNIEnv *env, jclass c, jint x) {
      jmethodID m = (*env)->GetStaticMethodID(env, c, "addOne", "(I)I");
      return 2 * (*env)->CallStaticIntMethod(env, c, m, x);
    } */
    static native int twice(int x);

    static int addOne(int x) { return x + 1; }

    public static void main(String[] args) throws Exception {
        Thread worker = new Thread("worker");
        worker.start();
        worker.join();
        System.loadLibrary("relay");
        int result = twice(20);
        System.out.println(result);
    }
}
