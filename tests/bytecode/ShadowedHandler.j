; flags: -XX:+DoEscapeAnalysis -XX:CompileThreshold=2
; No exception gets past the first handler, so type flow takes the second for dead code. Escape analysis must too.
.class public bytecode/ShadowedHandler
.super java/lang/Object

.method static make()V
    .limit stack 1
    .limit locals 0
    .catch all from Make to Done using First
    .catch all from Make to Done using Second
Make:
    iconst_1
    newarray int
    pop
Done:
    return
First:
    pop
    return
Second:
    pop
    return
.end method

.method public static main([Ljava/lang/String;)V
    .limit stack 2
    .limit locals 1
    invokestatic bytecode/ShadowedHandler/make()V
    invokestatic bytecode/ShadowedHandler/make()V
    invokestatic bytecode/ShadowedHandler/make()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "made"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
