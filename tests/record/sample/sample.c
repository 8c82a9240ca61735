#include <jni.h>

JNIEXPORT jint JNICALL Java_Sample_getCount(JNIEnv *env, jclass type) {
    return 2;
}
