; Its lines are those of the comment in Hot.java.
.source Hot.java
.class public Two
.super java/lang/Object

.method public static two()I
  .limit stack 2
  .limit locals 1
.line 13
  iconst_1
  iconst_1
  iadd
  istore_0
.line 14
  iload_0
  ireturn
.end method
