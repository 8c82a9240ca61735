; A frame that an exception unwinds releases its own monitor, although it has since waited on its caller's.
.class public bytecode/UnwindingAfterWait
.super java/lang/Object

.method public static main([Ljava/lang/String;)V
    .limit stack 2
    .limit locals 2
    .catch java/lang/IllegalMonitorStateException from Call to Called using Unwound
    new java/lang/Object
    dup
    invokespecial java/lang/Object/<init>()V
    astore_1
    aload_0
    monitorenter
    aload_0
    monitorenter
Call:
    aload_0
    aload_1
    invokestatic bytecode/UnwindingAfterWait/waitAndThrow(Ljava/lang/Object;Ljava/lang/Object;)V
Called:
    return
Unwound:
    pop
    aload_0
    invokestatic bytecode/UnwindingAfterWait/printHoldsLock(Ljava/lang/Object;)V
    aload_1
    invokestatic bytecode/UnwindingAfterWait/printHoldsLock(Ljava/lang/Object;)V
    aload_0
    monitorexit
    aload_0
    invokestatic bytecode/UnwindingAfterWait/printHoldsLock(Ljava/lang/Object;)V
    aload_0
    monitorexit
    aload_0
    invokestatic bytecode/UnwindingAfterWait/printHoldsLock(Ljava/lang/Object;)V
    return
.end method

; Enters the second monitor, and waits on the first.
.method static waitAndThrow(Ljava/lang/Object;Ljava/lang/Object;)V
    .limit stack 3
    .limit locals 2
    aload_1
    monitorenter
    aload_0
    lconst_1
    invokevirtual java/lang/Object/wait(J)V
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
