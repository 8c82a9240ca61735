/* The body of Relay.twice. */
#include <jni.h>

JNIEXPORT jint Java_Relay_twice(JNIEnv *env, jclass c, jint x) {
    jmethodID m = (*env)->GetStaticMethodID(env, c, "addOne", "(I)I");
    return 2 * (*env)->CallStaticIntMethod(env, c, m, x);
}
