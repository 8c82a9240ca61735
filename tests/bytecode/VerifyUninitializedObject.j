; exit: 1
; The verifier refuses this class before it prints anything: an object is used before its constructor has run.
.class public bytecode/VerifyUninitializedObject
.super java/lang/Object

.method public static main([Ljava/lang/String;)V
    .limit stack 1
    .limit locals 1
    ldc "unreachable"
    invokestatic bytecode/VerifyUninitializedObject/print(Ljava/lang/Object;)V
    new java/lang/Object
    invokestatic bytecode/VerifyUninitializedObject/print(Ljava/lang/Object;)V
    return
.end method

.method static print(Ljava/lang/Object;)V
    .limit stack 2
    .limit locals 1
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/Object;)V
    return
.end method
