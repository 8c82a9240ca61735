/* The natives of Unwinding.j. */
#include <jni.h>

JNIEXPORT void Java_Unwinding_enter(JNIEnv *env, jclass type, jobject lock) {
    (*env)->MonitorEnter(env, lock);
}

JNIEXPORT void Java_Unwinding_exit(JNIEnv *env, jclass type, jobject lock) {
    (*env)->MonitorExit(env, lock);
}
