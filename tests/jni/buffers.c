/* The native methods of Buffers.java. */
#include <jni.h>
#include <stdlib.h>
#include <string.h>

static char static_bytes[] = "static";
static char *kept_address;

JNIEXPORT jlong Java_Buffers_getCapacity(JNIEnv *env, jclass, jobject buffer) {
    return (*env)->GetDirectBufferCapacity(env, buffer);
}

JNIEXPORT jboolean Java_Buffers_hasAddress(JNIEnv *env, jclass, jobject buffer) {
    return (*env)->GetDirectBufferAddress(env, buffer) != nullptr;
}

JNIEXPORT jlong Java_Buffers_getDistance(JNIEnv *env, jclass, jobject from, jobject to) {
    return (char *)(*env)->GetDirectBufferAddress(env, to) - (char *)(*env)->GetDirectBufferAddress(env, from);
}

JNIEXPORT void Java_Buffers_reverse(JNIEnv *env, jclass, jobject buffer) {
    char *low = (*env)->GetDirectBufferAddress(env, buffer);
    for (char *high = low + (*env)->GetDirectBufferCapacity(env, buffer) - 1; low < high; low++, high--) {
        char byte = *low;
        *low = *high;
        *high = byte;
    }
}

JNIEXPORT void Java_Buffers_keepAddress(JNIEnv *env, jclass, jobject buffer) {
    kept_address = (*env)->GetDirectBufferAddress(env, buffer);
}

JNIEXPORT jint Java_Buffers_incrementAroundCallback(JNIEnv *env, jclass, jobject callback) {
    ++*kept_address;
    (*env)->CallVoidMethod(env, callback,
                           (*env)->GetMethodID(env, (*env)->GetObjectClass(env, callback), "run", "()V"));
    return ++*kept_address;
}

JNIEXPORT jobject Java_Buffers_wrapStatic(JNIEnv *env, jclass, jint offset, jlong capacity) {
    return (*env)->NewDirectByteBuffer(env, static_bytes + offset, capacity);
}

JNIEXPORT jint Java_Buffers_getStaticByte(JNIEnv *, jclass, jint index) {
    return static_bytes[index];
}

JNIEXPORT jobject Java_Buffers_allocate(JNIEnv *env, jclass, jint capacity) {
    return (*env)->NewDirectByteBuffer(env, memset(malloc(capacity), 7, capacity), capacity);
}

JNIEXPORT void Java_Buffers_free(JNIEnv *env, jclass, jobject buffer) {
    free((*env)->GetDirectBufferAddress(env, buffer));
}
