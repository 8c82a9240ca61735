; flags: -Xmx16m -Xss256k
; Registering a finalizer overflows the stack. That may not be thrown at `pop`, whose handler the collector takes for dead code.
.class public bytecode/OverflowAfterNew
.super java/lang/Object

.method protected finalize()V
    .limit stack 0
    .limit locals 1
    nop
    return
.end method

.method static dive()V
    .limit stack 1
    .limit locals 1
    .catch all from Made to Dropped using Collect
    new bytecode/OverflowAfterNew
Made:
    pop
Dropped:
    invokestatic bytecode/OverflowAfterNew/dive()V
    return
Collect:
    pop
Again:
    sipush 30000
    newarray long
    pop
    goto Again
.end method

.method public static main([Ljava/lang/String;)V
    .limit stack 3
    .limit locals 1
    .catch java/lang/StackOverflowError from Dive to Report using Report
Dive:
    invokestatic bytecode/OverflowAfterNew/dive()V
    return
Report:
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "overflowed"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
