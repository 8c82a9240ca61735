; A subroutine that allocates, and that twice branches back to its own jsr before it returns.
.class public bytecode/SubroutineEscapes
.super java/lang/Object

.method public static main([Ljava/lang/String;)V
    .limit stack 2
    .limit locals 4
    iconst_3
    istore_1
Again:
    jsr Count
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_3
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
Count:
    astore_2
    iload_1
    invokestatic java/lang/String/valueOf(I)Ljava/lang/String;
    astore_3
    iconst_1
    newarray int
    pop
    iinc 1 -1
    iload_1
    ifne Again
    ret 2
.end method
