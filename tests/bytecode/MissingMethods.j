; Calls that resolve, but find no code to run.
.class public bytecode/MissingMethods
.super java/lang/Object
.implements java/lang/Runnable

.method public static main([Ljava/lang/String;)V
    .limit stack 2
    .limit locals 1
    .catch java/lang/AbstractMethodError from First to Abstract using Abstract
    .catch java/lang/IncompatibleClassChangeError from Second to Incompatible using Incompatible
First:
    new bytecode/MissingMethods
    dup
    invokespecial bytecode/MissingMethods/<init>()V
    invokeinterface java/lang/Runnable/run()V 1
    return
Abstract:
    invokestatic bytecode/MissingMethods/print(Ljava/lang/Object;)V
Second:
    ldc "not a Runnable"
    invokeinterface java/lang/Runnable/run()V 1
    return
Incompatible:
    invokestatic bytecode/MissingMethods/print(Ljava/lang/Object;)V
    return
.end method

.method public <init>()V
    .limit stack 1
    .limit locals 1
    aload_0
    invokespecial java/lang/Object/<init>()V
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
