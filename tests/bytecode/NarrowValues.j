; Stores and returns narrow an int to the declared type, where javac would have done it first.
.class public bytecode/NarrowValues
.super java/lang/Object

.field static flag Z
.field static tiny B
.field static letter C

.method public static main([Ljava/lang/String;)V
    .limit stack 4
    .limit locals 1
    invokestatic bytecode/NarrowValues/asByte()B
    invokestatic bytecode/NarrowValues/print(I)V
    invokestatic bytecode/NarrowValues/asBoolean()Z
    invokestatic bytecode/NarrowValues/print(I)V
    ldc 131070
    putstatic bytecode/NarrowValues/flag Z
    getstatic bytecode/NarrowValues/flag Z
    invokestatic bytecode/NarrowValues/print(I)V
    ldc 131070
    putstatic bytecode/NarrowValues/tiny B
    getstatic bytecode/NarrowValues/tiny B
    invokestatic bytecode/NarrowValues/print(I)V
    ldc 131070
    putstatic bytecode/NarrowValues/letter C
    getstatic bytecode/NarrowValues/letter C
    invokestatic bytecode/NarrowValues/print(I)V
    iconst_1
    newarray boolean
    dup
    iconst_0
    ldc 131070
    bastore
    iconst_0
    baload
    invokestatic bytecode/NarrowValues/print(I)V
    iconst_1
    newarray byte
    dup
    iconst_0
    ldc 131070
    bastore
    iconst_0
    baload
    invokestatic bytecode/NarrowValues/print(I)V
    iconst_1
    newarray char
    dup
    iconst_0
    ldc 131070
    castore
    iconst_0
    caload
    invokestatic bytecode/NarrowValues/print(I)V
    iconst_1
    newarray short
    dup
    iconst_0
    ldc 131070
    sastore
    iconst_0
    saload
    invokestatic bytecode/NarrowValues/print(I)V
    return
.end method

.method static asByte()B
    .limit stack 1
    .limit locals 0
    sipush 511
    ireturn
.end method

.method static asBoolean()Z
    .limit stack 1
    .limit locals 0
    iconst_2
    ireturn
.end method

.method static print(I)V
    .limit stack 2
    .limit locals 1
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
