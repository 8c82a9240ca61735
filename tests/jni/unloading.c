/* The native half of Unloading.java. */
#include <jni.h>
#include <stdio.h>

JNIEXPORT jclass Java_Unloading_00024Guest_define(JNIEnv *env, jclass type, jobject loader, jbyteArray array) {
    jbyte *bytes = (*env)->GetByteArrayElements(env, array, NULL);
    jclass defined = (*env)->DefineClass(env, "Unloading$Defined", loader, bytes, (*env)->GetArrayLength(env, array));
    (*env)->ReleaseByteArrayElements(env, array, bytes, JNI_ABORT);
    return defined;
}

JNIEXPORT void JNI_OnUnload(JavaVM *vm, void *reserved) {
    fclose(fopen("unloaded.txt", "w"));
}
