; Every instruction that pushes a constant.
.class public bytecode/Constants
.super java/lang/Object

.method public static main([Ljava/lang/String;)V
    .limit stack 2
    .limit locals 1
    nop
    aconst_null
    invokestatic bytecode/Constants/print(Ljava/lang/Object;)V
    iconst_m1
    invokestatic bytecode/Constants/print(I)V
    iconst_0
    invokestatic bytecode/Constants/print(I)V
    iconst_1
    invokestatic bytecode/Constants/print(I)V
    iconst_2
    invokestatic bytecode/Constants/print(I)V
    iconst_3
    invokestatic bytecode/Constants/print(I)V
    iconst_4
    invokestatic bytecode/Constants/print(I)V
    iconst_5
    invokestatic bytecode/Constants/print(I)V
    lconst_0
    invokestatic bytecode/Constants/print(J)V
    lconst_1
    invokestatic bytecode/Constants/print(J)V
    fconst_0
    invokestatic bytecode/Constants/print(F)V
    fconst_1
    invokestatic bytecode/Constants/print(F)V
    fconst_2
    invokestatic bytecode/Constants/print(F)V
    dconst_0
    invokestatic bytecode/Constants/print(D)V
    dconst_1
    invokestatic bytecode/Constants/print(D)V
    bipush -128
    invokestatic bytecode/Constants/print(I)V
    sipush -32768
    invokestatic bytecode/Constants/print(I)V
    ldc 100000
    invokestatic bytecode/Constants/print(I)V
    ldc_w -100000
    invokestatic bytecode/Constants/print(I)V
    ldc_w 2.5
    invokestatic bytecode/Constants/print(F)V
    ldc_w "wide index"
    invokestatic bytecode/Constants/print(Ljava/lang/Object;)V
    ldc2_w 5000000000
    invokestatic bytecode/Constants/print(J)V
    ldc2_w 0.25
    invokestatic bytecode/Constants/print(D)V
    return
.end method

.method static print(I)V
    .limit stack 2
    .limit locals 1
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.method static print(J)V
    .limit stack 3
    .limit locals 2
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method

.method static print(F)V
    .limit stack 2
    .limit locals 1
    getstatic java/lang/System/out Ljava/io/PrintStream;
    fload_0
    invokevirtual java/io/PrintStream/println(F)V
    return
.end method

.method static print(D)V
    .limit stack 3
    .limit locals 2
    getstatic java/lang/System/out Ljava/io/PrintStream;
    dload_0
    invokevirtual java/io/PrintStream/println(D)V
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
