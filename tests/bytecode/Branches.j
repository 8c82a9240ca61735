; Every branch, taken and not taken. Each method gives a bit for each branch that falls through.
.class public bytecode/Branches
.super java/lang/Object

.method public static main([Ljava/lang/String;)V
    .limit stack 2
    .limit locals 2
    iconst_m1
    istore_1
    goto_w Test
Loop:
    iload_1
    invokestatic bytecode/Branches/withZero(I)I
    invokestatic bytecode/Branches/print(I)V
    iload_1
    iconst_1
    invokestatic bytecode/Branches/withInt(II)I
    invokestatic bytecode/Branches/print(I)V
    iload_1
    invokestatic bytecode/Branches/switches(I)I
    invokestatic bytecode/Branches/print(I)V
    iinc 1 1
Test:
    iload_1
    iconst_3
    if_icmpge Done
    goto_w Loop
Done:
    aload_0
    aload_0
    invokestatic bytecode/Branches/withReference(Ljava/lang/Object;Ljava/lang/Object;)I
    invokestatic bytecode/Branches/print(I)V
    aconst_null
    aload_0
    invokestatic bytecode/Branches/withReference(Ljava/lang/Object;Ljava/lang/Object;)I
    invokestatic bytecode/Branches/print(I)V
    return
.end method

.method static withZero(I)I
    .limit stack 2
    .limit locals 1
    iconst_0
    iconst_1
    ishl
    iload_0
    ifeq After_ifeq
    iconst_1
    ior
After_ifeq:
    iconst_1
    ishl
    iload_0
    ifne After_ifne
    iconst_1
    ior
After_ifne:
    iconst_1
    ishl
    iload_0
    iflt After_iflt
    iconst_1
    ior
After_iflt:
    iconst_1
    ishl
    iload_0
    ifge After_ifge
    iconst_1
    ior
After_ifge:
    iconst_1
    ishl
    iload_0
    ifgt After_ifgt
    iconst_1
    ior
After_ifgt:
    iconst_1
    ishl
    iload_0
    ifle After_ifle
    iconst_1
    ior
After_ifle:
    ireturn
.end method

.method static withInt(II)I
    .limit stack 3
    .limit locals 2
    iconst_0
    iconst_1
    ishl
    iload_0
    iload_1
    if_icmpeq After_if_icmpeq
    iconst_1
    ior
After_if_icmpeq:
    iconst_1
    ishl
    iload_0
    iload_1
    if_icmpne After_if_icmpne
    iconst_1
    ior
After_if_icmpne:
    iconst_1
    ishl
    iload_0
    iload_1
    if_icmplt After_if_icmplt
    iconst_1
    ior
After_if_icmplt:
    iconst_1
    ishl
    iload_0
    iload_1
    if_icmpge After_if_icmpge
    iconst_1
    ior
After_if_icmpge:
    iconst_1
    ishl
    iload_0
    iload_1
    if_icmpgt After_if_icmpgt
    iconst_1
    ior
After_if_icmpgt:
    iconst_1
    ishl
    iload_0
    iload_1
    if_icmple After_if_icmple
    iconst_1
    ior
After_if_icmple:
    ireturn
.end method

.method static withReference(Ljava/lang/Object;Ljava/lang/Object;)I
    .limit stack 3
    .limit locals 2
    iconst_0
    iconst_1
    ishl
    aload_0
    aload_1
    if_acmpeq After_if_acmpeq
    iconst_1
    ior
After_if_acmpeq:
    iconst_1
    ishl
    aload_0
    aload_1
    if_acmpne After_if_acmpne
    iconst_1
    ior
After_if_acmpne:
    iconst_1
    ishl
    aload_0
    ifnull After_ifnull
    iconst_1
    ior
After_ifnull:
    iconst_1
    ishl
    aload_0
    ifnonnull After_ifnonnull
    iconst_1
    ior
After_ifnonnull:
    ireturn
.end method

.method static switches(I)I
    .limit stack 2
    .limit locals 1
    bipush 100
    iload_0
    tableswitch -1 0
        Add
        Negate
        default : Sparse
Sparse:
    iload_0
    lookupswitch
        default : Empty
Empty:
    iload_0
    lookupswitch
        -1000 : Negate
        2 : Add
        default : End
Add:
    iload_0
    iadd
    goto End
Negate:
    ineg
End:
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
