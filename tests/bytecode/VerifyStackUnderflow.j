; exit: 1
; The verifier refuses this class before it prints anything: the operand stack is empty.
.class public bytecode/VerifyStackUnderflow
.super java/lang/Object

.method public static main([Ljava/lang/String;)V
    .limit stack 1
    .limit locals 1
    ldc "unreachable"
    invokestatic bytecode/VerifyStackUnderflow/print(Ljava/lang/Object;)V
    pop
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
