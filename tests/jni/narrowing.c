/* The native methods of Narrowing.java. */
#include <jni.h>

/* Returns the instance field, as C reads it back, times 1000, plus the static one. */
JNIEXPORT jint Java_Narrowing_setFields(JNIEnv *env, jobject self, jint value) {
    jclass type = (*env)->GetObjectClass(env, self);
    jfieldID field = (*env)->GetFieldID(env, type, "flag", "Z");
    jfieldID static_field = (*env)->GetStaticFieldID(env, type, "staticFlag", "Z");
    (*env)->SetBooleanField(env, self, field, value);
    (*env)->SetStaticBooleanField(env, type, static_field, value);
    return 1000 * (*env)->GetBooleanField(env, self, field) + (*env)->GetStaticBooleanField(env, type, static_field);
}

JNIEXPORT void Java_Narrowing_passArguments(JNIEnv *env, jclass type, jint value) {
    jmethodID method = (*env)->GetStaticMethodID(env, type, "printArguments", "(ZBCS)V");
    (*env)->CallStaticVoidMethod(env, type, method, value, (jbyte)value, (jchar)value, (jshort)value);
    (*env)->CallStaticVoidMethodA(env, type, method,
                                  (jvalue[]){{.i = value}, {.i = value}, {.i = value}, {.i = value}});
}

JNIEXPORT void Java_Narrowing_fillArray(JNIEnv *env, jclass, jbooleanArray array, jint value) {
    (*env)->SetBooleanArrayRegion(env, array, 0, 1, &(jboolean){value});
    jboolean *elements = (*env)->GetBooleanArrayElements(env, array, nullptr);
    elements[1] = value;
    (*env)->ReleaseBooleanArrayElements(env, array, elements, 0);
}

JNIEXPORT jint Java_Narrowing_getElement(JNIEnv *env, jclass, jbooleanArray array, jint index) {
    jboolean element;
    (*env)->GetBooleanArrayRegion(env, array, index, 1, &element);
    return element;
}

/* These leave the whole int in the result register. */
#define RETURN_UNCHANGED(name)                                                                                         \
    JNIEXPORT jint Java_Narrowing_##name(JNIEnv *, jclass, jint value) {                                               \
        return value;                                                                                                  \
    }
RETURN_UNCHANGED(returnBoolean)
RETURN_UNCHANGED(returnByte)
RETURN_UNCHANGED(returnChar)
RETURN_UNCHANGED(returnShort)
