; exit: 1
; The verifier refuses this class: Object.clone is protected, and the receiver is not of this class.
.class public bytecode/VerifyProtectedAccess
.super java/lang/Object

.method public static main([Ljava/lang/String;)V
    .limit stack 2
    .limit locals 1
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "unreachable"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    ldc "text"
    invokevirtual java/lang/Object/clone()Ljava/lang/Object;
    return
.end method
