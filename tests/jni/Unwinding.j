; A frame that an exception unwinds releases its own monitors, and not those that native code has entered since.
.class public Unwinding
.super java/lang/Object

.method static native enter(Ljava/lang/Object;)V
.end method

.method static native exit(Ljava/lang/Object;)V
.end method

.method public static main([Ljava/lang/String;)V
    .limit stack 3
    .limit locals 3
    .catch java/lang/IllegalMonitorStateException from Call to Called using Unwound
    ldc "unwinding"
    invokestatic java/lang/System/loadLibrary(Ljava/lang/String;)V
    new java/lang/Object
    dup
    invokespecial java/lang/Object/<init>()V
    astore_1
    new java/lang/Object
    dup
    invokespecial java/lang/Object/<init>()V
    astore_2
Call:
    aload_0
    aload_1
    aload_2
    invokestatic Unwinding/enterAndThrow(Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;)V
Called:
    return
Unwound:
    pop
    aload_0
    invokestatic Unwinding/printHoldsLock(Ljava/lang/Object;)V
    aload_1
    invokestatic Unwinding/printHoldsLock(Ljava/lang/Object;)V
    aload_2
    invokestatic Unwinding/printHoldsLock(Ljava/lang/Object;)V
    aload_2
    invokestatic Unwinding/exit(Ljava/lang/Object;)V
    aload_2
    invokestatic Unwinding/printHoldsLock(Ljava/lang/Object;)V
    return
.end method

; The bytecode enters the first two monitors. Native code enters and exits the second, and enters the third.
.method static enterAndThrow(Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;)V
    .limit stack 1
    .limit locals 3
    aload_0
    monitorenter
    aload_1
    monitorenter
    aload_1
    invokestatic Unwinding/enter(Ljava/lang/Object;)V
    aload_2
    invokestatic Unwinding/enter(Ljava/lang/Object;)V
    aload_1
    invokestatic Unwinding/exit(Ljava/lang/Object;)V
    aconst_null
    athrow
.end method

.method static printHoldsLock(Ljava/lang/Object;)V
    .limit stack 2
    .limit locals 1
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokestatic java/lang/Thread/holdsLock(Ljava/lang/Object;)Z
    invokevirtual java/io/PrintStream/println(Z)V
    return
.end method
