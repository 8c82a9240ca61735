/* The native half of Bridge.java. */
#include <ctype.h>
#include <jni.h>
#include <stdio.h>
#include <string.h>

#define STRING "Ljava/lang/String;"

static JavaVM *machine;
static jobject strong, weak;

static jint times_ten(JNIEnv *env, jclass type, jint value) {
    JNIEnv *own = NULL;
    (*machine)->GetEnv(machine, (void **)&own, JNI_VERSION_1_8);
    return own == env ? 10 * value : -1;
}

JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *reserved) {
    JNIEnv *env;
    machine = vm;
    (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8);
    JNINativeMethod methods[] = {{"registered", "(I)I", times_ten}};
    return (*env)->RegisterNatives(env, (*env)->FindClass(env, "Bridge"), methods, 1) ? JNI_ERR : JNI_VERSION_1_8;
}

JNIEXPORT jdouble Java_Bridge_mix(JNIEnv *env, jclass type, jboolean z, jbyte b, jchar c, jshort s, jint i, jlong j,
                                  jfloat f, jdouble d, jint i2, jfloat f2, jlong j2) {
    return z + 2.0 * b + 3.0 * c + 5.0 * s + 7.0 * i + (double)j + 11.0 * f + 13 * d + 17.0 * i2 + 19.0 * f2 +
           23.0 * (double)j2;
}

JNIEXPORT jbyte Java_Bridge_narrow(JNIEnv *env, jclass type, jint value) {
    return (jbyte)value;
}

JNIEXPORT jint Java_Bridge_over__I(JNIEnv *env, jclass type, jint value) {
    return -value;
}

JNIEXPORT jint Java_Bridge_over___3Ljava_lang_String_2(JNIEnv *env, jclass type, jobjectArray values) {
    return (*env)->GetArrayLength(env, values);
}

JNIEXPORT jint Java_Bridge__052a0_1_04e00(JNIEnv *env, jclass type, jint value) {
    return value + 1;
}

JNIEXPORT jstring Java_Bridge_shout(JNIEnv *env, jclass type, jstring text) {
    char loud[64] = {0};
    const char *bytes = (*env)->GetStringUTFChars(env, text, NULL);
    for (jsize i = 0; i < (*env)->GetStringUTFLength(env, text); i++)
        loud[i] = (char)(bytes[i] > 0 ? toupper(bytes[i]) : bytes[i]);
    (*env)->ReleaseStringUTFChars(env, text, bytes);
    return (*env)->NewStringUTF(env, loud);
}

JNIEXPORT jstring Java_Bridge_reverse(JNIEnv *env, jclass type, jstring text) {
    jchar reversed[16];
    jsize length = (*env)->GetStringLength(env, text);
    const jchar *chars = (*env)->GetStringChars(env, text, NULL);
    for (jsize i = 1; i < length; i++)
        reversed[i] = chars[length - 1 - i];
    (*env)->ReleaseStringChars(env, text, chars);
    (*env)->GetStringRegion(env, text, length - 1, 1, reversed);
    return (*env)->NewString(env, reversed, length);
}

JNIEXPORT jintArray Java_Bridge_squares(JNIEnv *env, jclass type, jint count) {
    jint values[100];
    for (jint i = 0; i < count; i++)
        values[i] = i * i;
    jintArray array = (*env)->NewIntArray(env, count);
    (*env)->SetIntArrayRegion(env, array, 0, count, values);
    (*env)->GetIntArrayRegion(env, array, 5, 2, values);
    (*env)->SetIntArrayRegion(env, array, 0, 2, values);
    return array;
}

JNIEXPORT void Java_Bridge_scale(JNIEnv *env, jclass type, jdoubleArray array, jint mode) {
    if (mode == 3) {
        jdouble *values = (*env)->GetPrimitiveArrayCritical(env, array, NULL);
        values[1] = 7;
        (*env)->ReleasePrimitiveArrayCritical(env, array, values, 0);
        return;
    }
    jdouble *values = (*env)->GetDoubleArrayElements(env, array, NULL);
    values[0] *= 2;
    (*env)->ReleaseDoubleArrayElements(env, array, values, mode);
    if (mode == JNI_COMMIT) {
        values[1] = 0;
        (*env)->ReleaseDoubleArrayElements(env, array, values, JNI_ABORT);
    }
}

JNIEXPORT jobjectArray Java_Bridge_words(JNIEnv *env, jclass type, jint count) {
    jobjectArray array = (*env)->NewObjectArray(env, count, (*env)->FindClass(env, "java/lang/String"),
                                                (*env)->NewStringUTF(env, "same"));
    (*env)->SetObjectArrayElement(env, array, 0, (*env)->NewStringUTF(env, "first"));
    (*env)->SetObjectArrayElement(env, array, 2, (*env)->GetObjectArrayElement(env, array, 0));
    return array;
}

#define FIELD(name, descriptor) (*env)->GetFieldID(env, type, name, descriptor)

JNIEXPORT jobject Java_Bridge_makePoint(JNIEnv *env, jclass bridge) {
    jclass type = (*env)->FindClass(env, "Bridge$Point");
    jobject point = (*env)->NewObject(env, type, (*env)->GetMethodID(env, type, "<init>", "(I" STRING ")V"), 7,
                                      (*env)->NewStringUTF(env, "seven"));
    (*env)->SetBooleanField(env, point, FIELD("z", "Z"), JNI_TRUE);
    (*env)->SetByteField(env, point, FIELD("b", "B"), -3);
    (*env)->SetCharField(env, point, FIELD("c", "C"), 'x');
    (*env)->SetShortField(env, point, FIELD("s", "S"), (*env)->GetByteField(env, point, FIELD("b", "B")));
    (*env)->SetLongField(env, point, FIELD("j", "J"), (jlong)(*env)->GetIntField(env, point, FIELD("i", "I")) << 33);
    (*env)->SetFloatField(env, point, FIELD("f", "F"), 1.5F);
    (*env)->SetDoubleField(env, point, FIELD("d", "D"), (*env)->GetFloatField(env, point, FIELD("f", "F")) / 4);
    jfieldID made = (*env)->GetStaticFieldID(env, type, "made", "J");
    (*env)->SetStaticLongField(env, type, made, (*env)->GetStaticLongField(env, type, made) + 40);
    (*env)->SetStaticObjectField(env, type, (*env)->GetStaticFieldID(env, type, "last", STRING),
                                 (*env)->GetObjectField(env, point, FIELD("o", "Ljava/lang/Object;")));
    return point;
}

static jstring join(JNIEnv *env, jstring first, jstring second) {
    jmethodID concat = (*env)->GetMethodID(env, (*env)->GetObjectClass(env, first), "concat", "(" STRING ")" STRING);
    return (*env)->CallObjectMethod(env, first, concat, second);
}

JNIEXPORT jstring Java_Bridge_askBoth(JNIEnv *env, jclass bridge, jobject object) {
    jclass own = (*env)->GetObjectClass(env, object), base = (*env)->GetSuperclass(env, own);
    jmethodID who = (*env)->GetMethodID(env, base, "who", "()" STRING);
    if (!(*env)->IsInstanceOf(env, object, base) || (*env)->IsAssignableFrom(env, base, own))
        return NULL;
    return join(env, (*env)->CallObjectMethod(env, object, who),
                (*env)->CallNonvirtualObjectMethod(env, object, base, who));
}

static jobject call_with_list(JNIEnv *env, jclass type, jmethodID method, ...) {
    va_list list;
    va_start(list, method);
    jobject result = (*env)->CallStaticObjectMethodV(env, type, method, list);
    va_end(list);
    return result;
}

JNIEXPORT jstring Java_Bridge_callWithEverything(JNIEnv *env, jclass type) {
    jmethodID method = (*env)->GetStaticMethodID(env, type, "everything", "(ZBCSIJFDLjava/lang/Object;)" STRING);
    jfloat half = (*env)->CallStaticFloatMethod(env, type, (*env)->GetStaticMethodID(env, type, "half", "(I)F"), 5);
    jstring first =
        (*env)->CallStaticObjectMethod(env, type, method, 1, -2, 'c', -4, 5, (jlong)1 << 35, half, 8.5, NULL);
    jstring second = call_with_list(env, type, method, 0, 2, 'd', 4, -5, (jlong)-6, half, -8.5, first);
    jvalue values[] = {{.z = 1}, {.b = -9}, {.c = 'e'}, {.s = -300},  {.i = 1},
                       {.j = 2}, {.f = 3},  {.d = 4},   {.l = second}};
    return (*env)->CallStaticObjectMethodA(env, type, method, values);
}

JNIEXPORT jint Java_Bridge_down(JNIEnv *env, jclass type, jint depth) {
    return (*env)->CallStaticIntMethod(env, type, (*env)->GetStaticMethodID(env, type, "up", "(I)I"), depth) + 100;
}

static void call_static(JNIEnv *env, jclass type, const char *name) {
    (*env)->CallStaticVoidMethod(env, type, (*env)->GetStaticMethodID(env, type, name, "()V"));
}

JNIEXPORT jint Java_Bridge_hiddenFields(JNIEnv *env, jclass type, jobject point) {
    jclass own = (*env)->GetObjectClass(env, point);
    return 10 * (*env)->GetIntField(env, point, (*env)->GetFieldID(env, own, "hidden", "I")) +
           (*env)->GetStaticIntField(env, own, (*env)->GetStaticFieldID(env, own, "hiddenStatic", "I"));
}

JNIEXPORT void Java_Bridge_fail(JNIEnv *env, jclass type, jint how, jobject with) {
    jint values[2] = {0};
    switch (how) {
    case 0: (*env)->ThrowNew(env, (*env)->FindClass(env, "java/io/IOException"), "from C"); break;
    case 1: call_static(env, type, "thrower"); break;
    case 2: (*env)->FindClass(env, "no/Such"); break;
    case 3: (*env)->GetMethodID(env, type, "triple", "(I)I"); break;
    case 4: (*env)->GetFieldID(env, type, "unheardOf", "I"); break;
    case 5: (*env)->GetIntArrayRegion(env, with, 2, 2, values); break;
    case 6: (*env)->SetIntArrayRegion(env, with, 0, 100000000, values); break;
    case 7:
    case 12: (*env)->SetObjectArrayElement(env, with, 0, type); break;
    case 8: (*env)->NewByteArray(env, -1); break;
    case 9: (*env)->MonitorExit(env, with); break;
    case 10: (*env)->AllocObject(env, (*env)->FindClass(env, "java/lang/Number")); break;
    case 11: (*env)->RegisterNatives(env, type, &(JNINativeMethod){"triple", "(I)I", times_ten}, 1); break;
    case 13: (*env)->AllocObject(env, (*env)->FindClass(env, "java/lang/Class")); break;
    case 14: (*env)->FindClass(env, "[[Lno/Such;"); break;
    case 15: (*env)->GetStringUTFRegion(env, (*env)->NewStringUTF(env, ""), 0, 0, NULL); break;
    default: (*env)->FindClass(env, "java.lang.String"); break;
    }
}

JNIEXPORT jstring Java_Bridge_recover(JNIEnv *env, jclass type) {
    call_static(env, type, "thrower");
    jthrowable thrown = (*env)->ExceptionOccurred(env);
    (*env)->ExceptionDescribe(env);
    if ((*env)->ExceptionCheck(env) || (*env)->Throw(env, thrown) || !(*env)->ExceptionCheck(env))
        return NULL;
    (*env)->ExceptionClear(env);
    return (*env)->CallObjectMethod(
        env, thrown, (*env)->GetMethodID(env, (*env)->GetObjectClass(env, thrown), "getMessage", "()" STRING));
}

JNIEXPORT void Java_Bridge_keep(JNIEnv *env, jclass type, jobject object) {
    strong = (*env)->NewGlobalRef(env, object);
    weak = (*env)->NewWeakGlobalRef(env, object);
}

/* Collections move the objects behind all three kinds of reference, and the last leaves only the weak one. */
JNIEXPORT jstring Java_Bridge_kept(JNIEnv *env, jclass type) {
    char report[64];
    jstring local = (*env)->NewStringUTF(env, "local ");
    call_static(env, type, "collect");
    jmethodID to_string = (*env)->GetMethodID(env, (*env)->GetObjectClass(env, strong), "toString", "()" STRING);
    jstring text = (*env)->CallObjectMethod(env, weak, to_string);
    int length = snprintf(report, sizeof report, " %d %d %d %d", (*env)->IsSameObject(env, strong, weak),
                          (*env)->GetObjectRefType(env, local), (*env)->GetObjectRefType(env, strong),
                          (*env)->GetObjectRefType(env, weak));
    (*env)->DeleteGlobalRef(env, strong);
    call_static(env, type, "collect");
    snprintf(report + length, sizeof report - length, " %d", (*env)->IsSameObject(env, weak, NULL));
    (*env)->DeleteWeakGlobalRef(env, weak);
    return join(env, join(env, local, text), (*env)->NewStringUTF(env, report));
}

/* The arrays fit the heap only if each is let go. */
JNIEXPORT jstring Java_Bridge_frames(JNIEnv *env, jclass type, jint count) {
    jstring last = NULL;
    for (jint i = 0; i < count; i++) {
        (*env)->DeleteLocalRef(env, (*env)->NewByteArray(env, 100000));
        (*env)->DeleteLocalRef(env, last);
        (*env)->PushLocalFrame(env, 4);
        (*env)->NewByteArray(env, 100000);
        last = (*env)->PopLocalFrame(env, (*env)->NewStringUTF(env, "popped"));
    }
    return last;
}

JNIEXPORT void Java_Bridge_countLocked(JNIEnv *env, jclass type) {
    jobject lock =
        (*env)->GetStaticObjectField(env, type, (*env)->GetStaticFieldID(env, type, "LOCK", "Ljava/lang/Object;"));
    (*env)->MonitorEnter(env, lock);
    call_static(env, type, "count");
    (*env)->MonitorExit(env, lock);
}

JNIEXPORT jboolean Java_Bridge_holdsOwnLock(JNIEnv *env, jobject self) {
    jclass thread = (*env)->FindClass(env, "java/lang/Thread");
    return (*env)->CallStaticBooleanMethod(
        env, thread, (*env)->GetStaticMethodID(env, thread, "holdsLock", "(Ljava/lang/Object;)Z"), self);
}

JNIEXPORT jint Java_Bridge_reflect(JNIEnv *env, jclass type, jobject method) {
    jobject again = (*env)->ToReflectedMethod(env, type, (*env)->FromReflectedMethod(env, method), JNI_TRUE);
    return (*env)->CallStaticIntMethod(env, type, (*env)->FromReflectedMethod(env, again), 14);
}

JNIEXPORT void Java_Bridge_print(JNIEnv *env, jclass type) {
    printf("printf, with JNI %x\n", (*env)->GetVersion(env));
    fflush(stdout);
    fputs("stderr\n", stderr);
}
