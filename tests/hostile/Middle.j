; For StaleProfile.java. Its `take` overrides nothing, so linking it constrains no loader. Its constructor makes that hot.
.class public Middle
.super StaleProfile$Base

.method public <init>()V
    .limit stack 2
    .limit locals 1
    aload_0
    invokespecial StaleProfile$Base/<init>()V
    aload_0
    aconst_null
    invokespecial Middle/take(LStaleProfile$Box;)V
    return
.end method

.method private take(LStaleProfile$Box;)V
    .limit stack 0
    .limit locals 2
    return
.end method
