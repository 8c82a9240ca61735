; Every form of pop, dup and swap. Collections check that references are still found after a shuffle.
.class public bytecode/Shuffles
.super java/lang/Object

.method public static main([Ljava/lang/String;)V
    .limit stack 6
    .limit locals 1
    ; int ref -> int
    iconst_1
    bipush 11
    invokestatic java/lang/Integer/toString(I)Ljava/lang/String;
    pop
    invokestatic bytecode/Shuffles/print(I)V

    ; int int ref -> int
    iconst_1
    iconst_2
    bipush 12
    invokestatic java/lang/Integer/toString(I)Ljava/lang/String;
    pop2
    invokestatic bytecode/Shuffles/print(I)V

    ; int long -> int
    iconst_1
    ldc2_w 5000000000
    pop2
    invokestatic bytecode/Shuffles/print(I)V

    ; int ref -> ref int
    iconst_1
    bipush 11
    invokestatic java/lang/Integer/toString(I)Ljava/lang/String;
    swap
    invokestatic java/lang/System/gc()V
    invokestatic bytecode/Shuffles/print(I)V
    invokestatic bytecode/Shuffles/print(Ljava/lang/Object;)V

    ; ref -> ref ref
    bipush 10
    invokestatic java/lang/Integer/toString(I)Ljava/lang/String;
    dup
    invokestatic bytecode/Shuffles/print(Ljava/lang/Object;)V
    invokestatic bytecode/Shuffles/print(Ljava/lang/Object;)V

    ; int ref -> ref int ref
    iconst_1
    bipush 11
    invokestatic java/lang/Integer/toString(I)Ljava/lang/String;
    dup_x1
    invokestatic bytecode/Shuffles/print(Ljava/lang/Object;)V
    invokestatic bytecode/Shuffles/print(I)V
    invokestatic bytecode/Shuffles/print(Ljava/lang/Object;)V

    ; int float ref -> ref int float ref
    iconst_1
    fconst_2
    bipush 12
    invokestatic java/lang/Integer/toString(I)Ljava/lang/String;
    dup_x2
    invokestatic bytecode/Shuffles/print(Ljava/lang/Object;)V
    invokestatic bytecode/Shuffles/print(F)V
    invokestatic bytecode/Shuffles/print(I)V
    invokestatic bytecode/Shuffles/print(Ljava/lang/Object;)V

    ; long ref -> ref long ref
    ldc2_w 5000000000
    bipush 11
    invokestatic java/lang/Integer/toString(I)Ljava/lang/String;
    dup_x2
    invokestatic bytecode/Shuffles/print(Ljava/lang/Object;)V
    invokestatic bytecode/Shuffles/print(J)V
    invokestatic bytecode/Shuffles/print(Ljava/lang/Object;)V

    ; int ref -> int ref int ref
    iconst_1
    bipush 11
    invokestatic java/lang/Integer/toString(I)Ljava/lang/String;
    dup2
    invokestatic bytecode/Shuffles/print(Ljava/lang/Object;)V
    invokestatic bytecode/Shuffles/print(I)V
    invokestatic bytecode/Shuffles/print(Ljava/lang/Object;)V
    invokestatic bytecode/Shuffles/print(I)V

    ; double -> double double
    ldc2_w 0.25
    dup2
    invokestatic bytecode/Shuffles/print(D)V
    invokestatic bytecode/Shuffles/print(D)V

    ; float int ref -> int ref float int ref
    fconst_2
    iconst_2
    bipush 12
    invokestatic java/lang/Integer/toString(I)Ljava/lang/String;
    dup2_x1
    invokestatic java/lang/System/gc()V
    invokestatic bytecode/Shuffles/print(Ljava/lang/Object;)V
    invokestatic bytecode/Shuffles/print(I)V
    invokestatic bytecode/Shuffles/print(F)V
    invokestatic bytecode/Shuffles/print(Ljava/lang/Object;)V
    invokestatic bytecode/Shuffles/print(I)V

    ; ref long -> long ref long
    bipush 10
    invokestatic java/lang/Integer/toString(I)Ljava/lang/String;
    ldc2_w 5000000000
    dup2_x1
    invokestatic java/lang/System/gc()V
    invokestatic bytecode/Shuffles/print(J)V
    invokestatic bytecode/Shuffles/print(Ljava/lang/Object;)V
    invokestatic bytecode/Shuffles/print(J)V

    ; ref float int ref -> int ref ref float int ref
    bipush 10
    invokestatic java/lang/Integer/toString(I)Ljava/lang/String;
    fconst_2
    iconst_3
    bipush 13
    invokestatic java/lang/Integer/toString(I)Ljava/lang/String;
    dup2_x2
    invokestatic java/lang/System/gc()V
    invokestatic bytecode/Shuffles/print(Ljava/lang/Object;)V
    invokestatic bytecode/Shuffles/print(I)V
    invokestatic bytecode/Shuffles/print(F)V
    invokestatic bytecode/Shuffles/print(Ljava/lang/Object;)V
    invokestatic bytecode/Shuffles/print(Ljava/lang/Object;)V
    invokestatic bytecode/Shuffles/print(I)V

    ; int ref long -> long int ref long
    iconst_1
    bipush 11
    invokestatic java/lang/Integer/toString(I)Ljava/lang/String;
    ldc2_w 5000000000
    dup2_x2
    invokestatic java/lang/System/gc()V
    invokestatic bytecode/Shuffles/print(J)V
    invokestatic bytecode/Shuffles/print(Ljava/lang/Object;)V
    invokestatic bytecode/Shuffles/print(I)V
    invokestatic bytecode/Shuffles/print(J)V

    ; double int ref -> int ref double int ref
    ldc2_w 0.25
    iconst_2
    bipush 12
    invokestatic java/lang/Integer/toString(I)Ljava/lang/String;
    dup2_x2
    invokestatic java/lang/System/gc()V
    invokestatic bytecode/Shuffles/print(Ljava/lang/Object;)V
    invokestatic bytecode/Shuffles/print(I)V
    invokestatic bytecode/Shuffles/print(D)V
    invokestatic bytecode/Shuffles/print(Ljava/lang/Object;)V
    invokestatic bytecode/Shuffles/print(I)V

    ; long double -> double long double
    ldc2_w 5000000000
    ldc2_w 0.25
    dup2_x2
    invokestatic bytecode/Shuffles/print(D)V
    invokestatic bytecode/Shuffles/print(J)V
    invokestatic bytecode/Shuffles/print(D)V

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
