; Leaving a monitor that is not held, and returning with one that is.
.class public bytecode/UnbalancedMonitors
.super java/lang/Object

.method public static main([Ljava/lang/String;)V
    .limit stack 1
    .limit locals 1
    .catch java/lang/IllegalMonitorStateException from Exit to Exited using NotHeld
    .catch java/lang/IllegalMonitorStateException from Call to Called using StillHeld
Exit:
    aload_0
    monitorexit
Exited:
    return
NotHeld:
    invokestatic bytecode/UnbalancedMonitors/print(Ljava/lang/Object;)V
Call:
    aload_0
    invokestatic bytecode/UnbalancedMonitors/keep(Ljava/lang/Object;)V
Called:
    return
StillHeld:
    invokestatic bytecode/UnbalancedMonitors/print(Ljava/lang/Object;)V
    return
.end method

.method static keep(Ljava/lang/Object;)V
    .limit stack 1
    .limit locals 1
    aload_0
    monitorenter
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
