; Methods that break structured locking (JVMS 2.11.10), or keep it in ways that javac does not. HotExceptions calls them.
.class public Locking
.super java/lang/Object

.method public static returnHolding(Ljava/lang/Object;)V
    .limit stack 1
    .limit locals 1
    aload_0
    monitorenter
    return
.end method

.method public static returnValueHolding(Ljava/lang/Object;)I
    .limit stack 1
    .limit locals 1
    aload_0
    monitorenter
    iconst_1
    ireturn
.end method

.method public static synchronized returnHoldingSynchronized(Ljava/lang/Object;)V
    .limit stack 1
    .limit locals 1
    aload_0
    monitorenter
    return
.end method

.method public static throwHolding(Ljava/lang/Object;)V
    .limit stack 1
    .limit locals 1
    aload_0
    monitorenter
    aconst_null
    athrow
.end method

.method public static exitOnly(Ljava/lang/Object;)V
    .limit stack 1
    .limit locals 1
    aload_0
    monitorexit
    return
.end method

; The monitorenter first runs when the method has been compiled without it.
.method public static returnHoldingIf(Ljava/lang/Object;Z)V
    .limit stack 1
    .limit locals 2
    iload_1
    ifeq Return
    ldc "unresolved until this runs"
    pop
    aload_0
    monitorenter
Return:
    return
.end method

; The loop makes the method hot between its monitorenter and its monitorexit.
.method public static loopHolding(Ljava/lang/Object;Z)V
    .limit stack 1
    .limit locals 3
    aload_0
    monitorenter
    sipush 500
    istore_2
Loop:
    iinc 2 -1
    iload_2
    ifgt Loop
    iload_1
    ifeq Return
    aload_0
    monitorexit
Return:
    return
.end method

; Legal: the exits need not be in the reverse order of the entries.
.method public static exitOutOfOrder(Ljava/lang/Object;Ljava/lang/Object;)V
    .limit stack 1
    .limit locals 2
    aload_0
    monitorenter
    aload_1
    monitorenter
    aload_0
    monitorexit
    aload_1
    monitorexit
    return
.end method

; The objects do not escape, so with escape analysis the site would reuse the block of one that is still locked.
.method public static lockNewObjects()V
    .limit stack 2
    .limit locals 1
    iconst_3
    istore_0
Loop:
    new java/lang/Object
    dup
    invokespecial java/lang/Object/<init>()V
    monitorenter
    iinc 0 -1
    iload_0
    ifgt Loop
    return
.end method
