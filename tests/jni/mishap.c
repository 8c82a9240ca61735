/* The native half of Mishap.java. */
#include <jni.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static jobject remembered;
static int calls;

static void *attach(void *context) {
    JavaVM *vm = context;
    void *env;
    (*vm)->AttachCurrentThread(vm, &env, NULL);
    return NULL;
}

/* Leaves a line in a file for each time that it really runs. */
static jstring count(JNIEnv *env) {
    char text[32];
    FILE *file = fopen("calls.txt", "a");
    fputs("called\n", file);
    fclose(file);
    printf("counted\n");
    snprintf(text, sizeof text, "call %d", ++calls);
    return (*env)->NewStringUTF(env, text);
}

JNIEXPORT jobject Java_Mishap_act(JNIEnv *env, jclass type, jstring name) {
    char what[32] = {0};
    (*env)->GetStringUTFRegion(env, name, 0, (*env)->GetStringLength(env, name), what);
    if (strcmp(what, "remember") == 0)
        remembered = name;
    if (strcmp(what, "stale") == 0)
        (*env)->GetStringLength(env, remembered);
    if (strcmp(what, "crash") == 0)
        raise(SIGSEGV);
    if (strcmp(what, "exit") == 0)
        exit(printf("bye") + 4);
    if (strcmp(what, "destroy") == 0) {
        JavaVM *java_vm;
        (*env)->GetJavaVM(env, &java_vm);
        (*java_vm)->DestroyJavaVM(java_vm);
    }
    if (strcmp(what, "field") == 0)
        (*env)->GetStaticLongField(env, type, (*env)->GetStaticFieldID(env, type, "field", "I"));
    if (strcmp(what, "array") == 0)
        (*env)->GetArrayLength(env, name);
    if (strcmp(what, "method") == 0)
        (*env)->CallStaticVoidMethod(env, type, NULL);
    if (strcmp(what, "recurse") == 0)
        (*env)->CallStaticVoidMethod(env, type, (*env)->GetStaticMethodID(env, type, "again", "()V"));
    while (strcmp(what, "wait") == 0 && remove("go") != 0)
        usleep(1000);
    if (strcmp(what, "attach") == 0) {
        JavaVM *vm;
        pthread_t thread;
        (*env)->GetJavaVM(env, &vm);
        pthread_create(&thread, NULL, attach, vm);
        pthread_join(thread, NULL);
    }
    return strcmp(what, "count") == 0 ? count(env) : strcmp(what, "result") == 0 ? type : NULL;
}
