; Every load and store, in its short, indexed and wide forms.
.class public bytecode/Locals
.super java/lang/Object

.method public static main([Ljava/lang/String;)V
    .limit stack 0
    .limit locals 1
    invokestatic bytecode/Locals/ints()V
    invokestatic bytecode/Locals/longs()V
    invokestatic bytecode/Locals/floats()V
    invokestatic bytecode/Locals/doubles()V
    invokestatic bytecode/Locals/references()V
    return
.end method

.method static ints()V
    .limit stack 2
    .limit locals 302
    sipush 1
    istore_0
    sipush 2
    istore_1
    sipush 3
    istore_2
    sipush 4
    istore_3
    sipush 5
    istore 4
    sipush 301
    istore 300
    iinc 0 -128
    iinc 1 -30000
    iinc 300 1
    iload_0
    invokestatic bytecode/Locals/print(I)V
    iload_1
    invokestatic bytecode/Locals/print(I)V
    iload_2
    invokestatic bytecode/Locals/print(I)V
    iload_3
    invokestatic bytecode/Locals/print(I)V
    iload 4
    invokestatic bytecode/Locals/print(I)V
    iload 300
    invokestatic bytecode/Locals/print(I)V
    return
.end method

.method static longs()V
    .limit stack 2
    .limit locals 302
    ldc2_w 5000000000
    lstore_0
    ldc2_w 5000000002
    lstore_2
    ldc2_w 5000000004
    lstore 4
    ldc2_w 5000000300
    lstore 300
    lload_0
    invokestatic bytecode/Locals/print(J)V
    lload_2
    invokestatic bytecode/Locals/print(J)V
    lload 4
    invokestatic bytecode/Locals/print(J)V
    lload 300
    invokestatic bytecode/Locals/print(J)V
    ldc2_w 5000000001
    lstore_1
    ldc2_w 5000000003
    lstore_3
    lload_1
    invokestatic bytecode/Locals/print(J)V
    lload_3
    invokestatic bytecode/Locals/print(J)V
    return
.end method

.method static floats()V
    .limit stack 2
    .limit locals 302
    ldc 0.5
    fstore_0
    ldc 1.5
    fstore_1
    ldc 2.5
    fstore_2
    ldc 3.5
    fstore_3
    ldc 4.5
    fstore 4
    ldc 300.5
    fstore 300
    fload_0
    invokestatic bytecode/Locals/print(F)V
    fload_1
    invokestatic bytecode/Locals/print(F)V
    fload_2
    invokestatic bytecode/Locals/print(F)V
    fload_3
    invokestatic bytecode/Locals/print(F)V
    fload 4
    invokestatic bytecode/Locals/print(F)V
    fload 300
    invokestatic bytecode/Locals/print(F)V
    return
.end method

.method static doubles()V
    .limit stack 2
    .limit locals 302
    ldc2_w 0.25
    dstore_0
    ldc2_w 2.25
    dstore_2
    ldc2_w 4.25
    dstore 4
    ldc2_w 300.25
    dstore 300
    dload_0
    invokestatic bytecode/Locals/print(D)V
    dload_2
    invokestatic bytecode/Locals/print(D)V
    dload 4
    invokestatic bytecode/Locals/print(D)V
    dload 300
    invokestatic bytecode/Locals/print(D)V
    ldc2_w 1.25
    dstore_1
    ldc2_w 3.25
    dstore_3
    dload_1
    invokestatic bytecode/Locals/print(D)V
    dload_3
    invokestatic bytecode/Locals/print(D)V
    return
.end method

.method static references()V
    .limit stack 2
    .limit locals 302
    ldc "slot 0"
    astore_0
    ldc "slot 1"
    astore_1
    ldc "slot 2"
    astore_2
    ldc "slot 3"
    astore_3
    ldc "slot 4"
    astore 4
    ldc "slot 300"
    astore 300
    aload_0
    invokestatic bytecode/Locals/print(Ljava/lang/Object;)V
    aload_1
    invokestatic bytecode/Locals/print(Ljava/lang/Object;)V
    aload_2
    invokestatic bytecode/Locals/print(Ljava/lang/Object;)V
    aload_3
    invokestatic bytecode/Locals/print(Ljava/lang/Object;)V
    aload 4
    invokestatic bytecode/Locals/print(Ljava/lang/Object;)V
    aload 300
    invokestatic bytecode/Locals/print(Ljava/lang/Object;)V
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
