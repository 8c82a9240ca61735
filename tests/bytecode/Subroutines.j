; jsr and ret as old compilers wrote finally: nested, wide, and on the way out of an exception.
.class public bytecode/Subroutines
.super java/lang/Object

.method public static main([Ljava/lang/String;)V
    .limit stack 2
    .limit locals 301
    jsr Outer
    jsr Far
    iconst_2
    invokestatic bytecode/Subroutines/divide(I)I
    invokestatic bytecode/Subroutines/print(I)V
    iconst_0
    invokestatic bytecode/Subroutines/divide(I)I
    invokestatic bytecode/Subroutines/print(I)V
    return
Outer:
    astore_1
    ldc "outer"
    invokestatic bytecode/Subroutines/print(Ljava/lang/Object;)V
    jsr Inner
    jsr Inner
    ret 1
Inner:
    astore_2
    ldc "inner"
    invokestatic bytecode/Subroutines/print(Ljava/lang/Object;)V
    ret 2
Far:
    astore 300
    ldc "far"
    invokestatic bytecode/Subroutines/print(Ljava/lang/Object;)V
    ret 300
.end method

.method static divide(I)I
    .limit stack 2
    .limit locals 3
    .catch java/lang/ArithmeticException from Try to Tried using Failed
Try:
    bipush 10
    iload_0
    idiv
    istore_1
Tried:
    jsr Finally
    iload_1
    ireturn
Failed:
    astore_1
    jsr Finally
    aload_1
    invokestatic bytecode/Subroutines/print(Ljava/lang/Object;)V
    iconst_m1
    ireturn
Finally:
    astore_2
    ldc "finally"
    invokestatic bytecode/Subroutines/print(Ljava/lang/Object;)V
    ret 2
.end method

.method static print(I)V
    .limit stack 2
    .limit locals 1
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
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
