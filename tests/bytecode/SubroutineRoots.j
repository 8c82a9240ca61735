; Inside the subroutine, slot 1 holds a reference for one caller and an int for the other.
; A collection there must move the first and leave the second alone.
.class public bytecode/SubroutineRoots
.super java/lang/Object

.method public static main([Ljava/lang/String;)V
    .limit stack 2
    .limit locals 4
    iconst_3
    istore_3
Again:
    iload_3
    invokestatic java/lang/Integer/toString(I)Ljava/lang/String;
    astore_1
    jsr Allocate
    aload_1
    invokestatic bytecode/SubroutineRoots/print(Ljava/lang/Object;)V
    ldc 305419896
    istore_1
    jsr Allocate
    iload_1
    invokestatic bytecode/SubroutineRoots/print(I)V
    iinc 3 -1
    iload_3
    ifgt Again
    return
Allocate:
    astore_2
    bipush 100
    newarray long
    pop
    invokestatic java/lang/System/gc()V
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
