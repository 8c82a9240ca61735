; For StaleProfile.java. Its call resolves to the method of Base, and selects that of Middle.
.class public Leaf
.super Middle
.implements java/lang/Runnable

.method public <init>()V
    .limit stack 1
    .limit locals 1
    aload_0
    invokespecial Middle/<init>()V
    return
.end method

.method public run()V
    .limit stack 3
    .limit locals 1
    aload_0
    new StaleProfile$Box
    dup
    invokespecial StaleProfile$Box/<init>()V
    invokespecial StaleProfile$Base/take(LStaleProfile$Box;)V
    return
.end method
