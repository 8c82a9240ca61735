/* What `?` says about an instruction. */
#include <string.h>

#include "base/translate.h"
#include "debugger/describe.h"
#include "explain/explain.h"

/* Opcodes from `first` to `last` that do the same to different types. The stack is the opcode table's unless it is
 * given here, in the notation of JVMS 6.5. */
typedef struct Family {
    Opcode first, last;
    const char *meaning;
    const char *exceptions;
    const char *before, *after;
} Family;

#define NO_ARRAY                                                                                                       \
    N_("NullPointerException if the array is null. ArrayIndexOutOfBoundsException if the index is negative, or not "   \
       "less than the length.")
#define BY_ZERO N_("ArithmeticException if the divisor is 0.")
#define NEW_ARRAY_EXCEPTIONS                                                                                           \
    N_("NegativeArraySizeException if a length is negative. OutOfMemoryError if the heap has no room.")
#define NO_OBJECT N_("NullPointerException if the reference is null.")
#define NO_RECEIVER                                                                                                    \
    N_("NullPointerException if the object is null. StackOverflowError if the new frame does not fit. Whatever the "   \
       "method throws.")
#define BAD_INITIALIZER                                                                                                \
    N_("ExceptionInInitializerError if the class's <clinit> throws, and NoClassDefFoundError at every use after "      \
       "that.")
#define UNBALANCED N_("IllegalMonitorStateException if the method has not left the monitors that it entered.")

/* The first row that has the opcode applies. */
static const Family families[] = {
    {OP_nop, OP_nop, .meaning = N_("Does nothing. javac has next to no use for it; tools that patch bytecode do.")},
    {OP_aconst_null, OP_aconst_null, .meaning = N_("Pushes null, the reference to no object."), NULL, "", "null"},
    {OP_iconst_m1, OP_dconst_1,
     .meaning = N_(
         "Pushes the number in its name; m1 is -1. The commonest constants have an opcode each, so they take one byte "
         "of code.")},
    {OP_bipush, OP_sipush,
     .meaning =
         N_("Pushes its operand as an int. bipush reaches from -128 to 127, and sipush from -32768 to 32767. A larger "
            "constant needs ldc.")},
    {OP_ldc, OP_ldc_w,
     .meaning =
         N_("Pushes a constant from the run-time constant pool: an int, float, String, Class, method type or method "
            "handle, or one that a bootstrap method computes. A String is interned, so equal literals are one object. "
            "ldc_w reaches the entries past 255."),
     NULL, "", "value"},
    {OP_ldc2_w, OP_ldc2_w,
     .meaning = N_("Pushes a long or double from the run-time constant pool. It takes two cells."), NULL, "", "value"},
    {OP_iload, OP_aload_3,
     .meaning =
         N_("Pushes a copy of a local variable, which keeps its value. Slots 0 to 3 have opcodes of their own. In an "
            "instance method, slot 0 starts out as this. A boolean, byte, char or short is loaded as an int.")},
    {OP_iaload, OP_saload,
     .meaning =
         N_("Pops an index and an array, and pushes that element. A byte, boolean, char or short is widened to an int; "
            "baload serves both byte[] and boolean[]."),
     NO_ARRAY, "array, index"},
    {OP_istore, OP_astore_3,
     .meaning = N_(
         "Pops a value into a local variable. A long or double fills two slots. astore copies the reference, never the "
         "object, and can also store the return address of a jsr.")},
    {OP_aastore, OP_aastore,
     .meaning = N_(
         "Stores a reference in an array. A String[] can be held as an Object[], so the JVM checks each store against "
         "the array's real class."),
     N_("NullPointerException if the array is null. ArrayIndexOutOfBoundsException if the index is out of range. "
        "ArrayStoreException if the array cannot hold the object."),
     "array, index, reference"},
    {OP_iastore, OP_sastore,
     .meaning = N_(
         "Pops a value, an index and an array, and sets that element. An int is cut down to fit a byte, boolean, char "
         "or short."),
     NO_ARRAY, "array, index, value"},
    {OP_pop, OP_pop2,
     .meaning = N_(
         "Discards the top cell, or the top two: most often the result of a call that nothing uses. Each letter below "
         "is one cell, and a long or double is two.")},
    {OP_dup, OP_dup2_x2,
     .meaning = N_(
         "Copies the top cell, or for dup2 the top two, since an instruction uses up what it pops. _x1 and _x2 put the "
         "copy one or two cells further down. Each letter below is one cell, and a long or double is two.")},
    {OP_swap, OP_swap, .meaning = N_("Exchanges the top two cells. Neither may be half of a long or double.")},
    {OP_iadd, OP_dadd,
     .meaning = N_(
         "Adds two numbers. An int or long that overflows wraps around in silence. A float or double is rounded, and "
         "overflows to Infinity.")},
    {OP_isub, OP_dsub,
     .meaning = N_("Subtracts the top number from the one under it. An int or long that overflows wraps around; a "
                   "float or double "
                   "is rounded.")},
    {OP_imul, OP_dmul,
     .meaning = N_(
         "Multiplies two numbers. An int or long keeps only the low 32 or 64 bits of the product; a float or double is "
         "rounded.")},
    {OP_idiv, OP_ldiv,
     .meaning = N_("Divides by the top number, and rounds towards zero: 7 / 2 is 3, and -7 / 2 is -3."), BY_ZERO},
    {OP_fdiv, OP_ddiv,
     .meaning = N_("Divides by the top number. Division by zero gives an infinity, or NaN for 0.0 / 0.0.")},
    {OP_irem, OP_lrem,
     .meaning = N_("The remainder of a division by the top number. It has the sign of the dividend: -7 % 2 is -1."),
     BY_ZERO},
    {OP_frem, OP_drem,
     .meaning =
         N_("The remainder of a division by the top number, with the sign of the dividend. It is NaN if the divisor is "
            "zero.")},
    {OP_ineg, OP_dneg,
     .meaning =
         N_("Changes the sign. The least int or long has no positive twin, and stays as it is. 0.0 becomes -0.0.")},
    {OP_ishl, OP_lshl,
     .meaning = N_(
         "Java's <<. Shifts left by the top int, of which only the low 5 bits count, or 6 for a long. Zeros come in at "
         "the bottom.")},
    {OP_ishr, OP_lshr,
     .meaning = N_(
         "Java's >>. Shifts right by the top int, of which only the low 5 bits count, or 6 for a long. Copies of the "
         "sign bit come in at the top.")},
    {OP_iushr, OP_lushr,
     .meaning = N_(
         "Java's >>>. Shifts right by the top int, of which only the low 5 bits count, or 6 for a long. Zeros come in "
         "at the top.")},
    {OP_iand, OP_land, .meaning = N_("Java's &. A bit of the result is 1 where both numbers have a 1.")},
    {OP_ior, OP_lor, .meaning = N_("Java's |. A bit of the result is 1 where either number has a 1.")},
    {OP_ixor, OP_lxor,
     .meaning = N_("Java's ^. A bit of the result is 1 where the numbers differ. ~x is compiled as x ^ -1.")},
    {OP_iinc, OP_iinc,
     .meaning = N_(
         "Adds a constant to an int variable, right in its slot. The operand stack is not used, which is why i = i++ "
         "leaves i as it was.")},
    {OP_l2i, OP_l2i, .meaning = N_("Keeps the low 32 bits of a long, so the value, and even the sign, can change.")},
    {OP_f2i, OP_f2l,
     .meaning = N_(
         "Cuts off the fraction. A number out of range becomes the least or greatest that fits, and NaN becomes 0.")},
    {OP_d2i, OP_d2l,
     .meaning = N_(
         "Cuts off the fraction. A number out of range becomes the least or greatest that fits, and NaN becomes 0.")},
    {OP_d2f, OP_d2f, .meaning = N_("Rounds a double to the nearest float. One that is too large becomes an infinity.")},
    {OP_i2l, OP_f2d,
     .meaning = N_("Widens a number to the type after the 2. i2l, i2d and f2d are exact; i2f, l2f and l2d may round "
                   "away the last "
                   "digits.")},
    {OP_i2b, OP_i2s,
     .meaning = N_("Keeps the low 8 bits for a byte, or 16 for a char or short, and widens them to an int again: with "
                   "zeros for a "
                   "char, and otherwise with the sign.")},
    {OP_lcmp, OP_lcmp,
     .meaning = N_(
         "Pushes -1, 0 or 1 as the deeper long is less than, equal to or greater than the top one. A branch then tests "
         "that int.")},
    {OP_fcmpl, OP_dcmpg,
     .meaning = N_(
         "Pushes -1, 0 or 1 as the deeper number is less than, equal to or greater than the top one. If either is NaN, "
         "the l form pushes -1 and the g form 1; javac picks the one that makes the comparison false.")},
    {OP_ifeq, OP_ifle,
     .meaning =
         N_("Compares an int with 0, and jumps if the test in its name holds: eq ==, ne !=, lt <, ge >=, gt >, le <=. "
            "false is 0, so ifeq jumps on false. javac often tests the opposite of your condition, to jump past the "
            "body.")},
    {OP_if_icmpeq, OP_if_icmple,
     .meaning = N_("Compares the deeper int with the top one, and jumps if the test in its name holds: eq ==, ne !=, "
                   "lt <, ge >=, "
                   "gt >, le <=. javac often tests the opposite of your condition, to jump past the body.")},
    {OP_if_acmpeq, OP_if_acmpne,
     .meaning =
         N_("Jumps if two references are the same (eq) or are not (ne). This is == on objects: it never looks at their "
            "contents.")},
    {OP_ifnull, OP_ifnonnull,
     .meaning = N_("Pops a reference, and jumps if it is null (ifnull) or if it is not (ifnonnull).")},
    {OP_goto, OP_goto,
     .meaning = N_("Always jumps, within the method. Loops, break, continue and the way past an else are made of it.")},
    {OP_goto_w, OP_goto_w, .meaning = N_("A goto for a target more than 32767 bytes away.")},
    {OP_jsr, OP_jsr,
     .meaning = N_(
         "Pushes the address of the next instruction, and jumps to a subroutine in the same method. Old compilers made "
         "finally from it. Class files from Java 7 on may not use it.")},
    {OP_jsr_w, OP_jsr_w, .meaning = N_("A jsr for a subroutine more than 32767 bytes away.")},
    {OP_ret, OP_ret,
     .meaning = N_("Ends a subroutine: jumps to the address that jsr pushed and astore put in a local variable. It "
                   "does not leave "
                   "the method.")},
    {OP_tableswitch, OP_tableswitch,
     .meaning = N_(
         "A switch whose cases lie close together. The int is an index into a table of targets, so it takes the same "
         "time for any number of cases.")},
    {OP_lookupswitch, OP_lookupswitch,
     .meaning = N_(
         "A switch whose cases lie far apart. The int is searched for among sorted keys. A switch on a String starts "
         "with a switch on its hashCode, which is a tableswitch if the hash codes lie close together.")},
    {OP_ireturn, OP_areturn,
     .meaning = N_("Pops the frame, and pushes its top value onto the caller's operand stack. The caller goes on after "
                   "its invoke "
                   "instruction. A synchronized method leaves its monitor."),
     UNBALANCED},
    {OP_return, OP_return,
     .meaning =
         N_("Pops the frame of a void method, a constructor or <clinit>. A synchronized method leaves its monitor."),
     UNBALANCED},
    {OP_getstatic, OP_getstatic,
     .meaning =
         N_("Pushes the value of a static field. The class that declares it is initialised first, if it has not been."),
     BAD_INITIALIZER, "", "value"},
    {OP_putstatic, OP_putstatic,
     .meaning =
         N_("Pops a value into a static field. The class that declares it is initialised first, if it has not been."),
     BAD_INITIALIZER, "value", ""},
    {OP_getfield, OP_getfield,
     .meaning =
         N_("Pops an object, and pushes the value of one of its fields. Which field is settled by the class that the "
            "instruction names: fields are not overridden."),
     NO_OBJECT, "object", "value"},
    {OP_putfield, OP_putfield,
     .meaning = N_(
         "Pops a value and an object, and sets one of the object's fields. The change is seen through every reference "
         "to that object."),
     NO_OBJECT, "object, value", ""},
    {OP_invokevirtual, OP_invokevirtual,
     .meaning =
         N_("Calls an instance method. The object's real class picks it from its method table, which is how overriding "
            "works. The object and the arguments become the first local variables of a new frame."),
     NO_RECEIVER, "object, [arguments]", "[result]"},
    {OP_invokespecial, OP_invokespecial,
     .meaning =
         N_("Calls a constructor, a method through super, or in older class files a private method. The object's real "
            "class has no say in which method runs."),
     NO_RECEIVER, "object, [arguments]", "[result]"},
    {OP_invokestatic, OP_invokestatic,
     .meaning = N_(
         "Calls a static method, after initialising its class if need be. There is no this, so the arguments start at "
         "slot 0 of the new frame."),
     N_("ExceptionInInitializerError if the class's <clinit> throws. StackOverflowError if the new frame does not fit. "
        "Whatever the method throws."),
     "[arguments]", "[result]"},
    {OP_invokeinterface, OP_invokeinterface,
     .meaning =
         N_("Calls a method of an interface. The object's real class picks it, from the table that it has for that "
            "interface. A default method runs if no class supplies one."),
     NO_RECEIVER, "object, [arguments]", "[result]"},
    {OP_invokedynamic, OP_invokedynamic,
     .meaning =
         N_("The first time it runs, a bootstrap method decides what this call site calls; after that it goes straight "
            "there. javac uses it for lambdas, string concatenation, the methods of records and pattern switches."),
     N_("BootstrapMethodError if the bootstrap method fails. Whatever the target throws."), "[arguments]", "[result]"},
    {OP_new, OP_new,
     .meaning = N_(
         "Allocates an object with every field zero, after initialising its class if need be. It runs no constructor: "
         "an invokespecial of <init> does that."),
     N_("OutOfMemoryError if the heap has no room. InstantiationError if the class is abstract. "
        "ExceptionInInitializerError if its <clinit> throws."),
     "", "object"},
    {OP_newarray, OP_newarray, .meaning = N_("Allocates an array of a primitive type, with every element zero."),
     NEW_ARRAY_EXCEPTIONS, "length", "array"},
    {OP_anewarray, OP_anewarray,
     .meaning =
         N_("Allocates an array of references, all null. It makes no objects of the elements' class, and does not "
            "initialise that class."),
     NEW_ARRAY_EXCEPTIONS, "length", "array"},
    {OP_multianewarray, OP_multianewarray,
     .meaning = N_(
         "Allocates an array of arrays, with a length from the stack for each dimension. Every row is an object of its "
         "own."),
     NEW_ARRAY_EXCEPTIONS, "length, [length, …]", "array"},
    {OP_arraylength, OP_arraylength,
     .meaning = N_("Pushes the length of an array, which is kept in its header and never changes."), NO_OBJECT,
     "array"},
    {OP_athrow, OP_athrow,
     .meaning = N_("Throws an exception. The JVM searches this method's exception table, and pops frames until one has "
                   "a handler. "
                   "That frame's operand stack then holds only the exception."),
     N_("The exception itself, or NullPointerException if the reference is null."), "exception"},
    {OP_checkcast, OP_checkcast,
     .meaning =
         N_("A cast. It checks that the object is an instance of a class, and changes neither the object nor the "
            "reference. null always passes. javac also adds one where generic code returns a value."),
     N_("ClassCastException if the object is not an instance of the class.")},
    {OP_instanceof, OP_instanceof,
     .meaning =
         N_("Pushes 1 if the object is an instance of a class or interface, and otherwise 0. For null it is 0.")},
    {OP_monitorenter, OP_monitorenter,
     .meaning = N_(
         "Starts a synchronized block by locking the object's monitor. The thread blocks while another holds it. The "
         "holder may enter again, and its entries are counted."),
     NO_OBJECT},
    {OP_monitorexit, OP_monitorexit,
     .meaning = N_("Ends a synchronized block. The monitor is free once it has been left as often as it was entered. "
                   "javac adds a "
                   "second monitorexit, in a handler, so that an exception unlocks it too."),
     N_("NullPointerException if the reference is null. IllegalMonitorStateException if the thread does not hold the "
        "monitor.")},
    {OP_wide, OP_wide,
     .meaning =
         N_("A prefix that gives a load, a store, iinc or ret two bytes for each operand: for slots past 255, and for "
            "larger increments. The stack changes as that instruction changes it.")},
};

static const char *const operand_texts[] = {
    [OPERANDS_NONE] = N_("None."),
    [OPERANDS_BYTE] = N_("A signed number (1 byte)."),
    [OPERANDS_SHORT] = N_("A signed number (2 bytes)."),
    [OPERANDS_LOCAL] = N_("The number of a slot (1 byte)."),
    [OPERANDS_INCREMENT] = N_("The number of a slot (1 byte), and a signed increment (1 byte)."),
    [OPERANDS_POOL_BYTE] = N_("An index into the constant pool (1 byte)."),
    [OPERANDS_POOL] = N_("An index into the constant pool (2 bytes)."),
    [OPERANDS_INTERFACE_CALL] =
        N_("An index into the constant pool (2 bytes), the number of cells that it pops (1 byte), and a zero."),
    [OPERANDS_DYNAMIC_CALL] = N_("An index into the constant pool (2 bytes), and two zeros."),
    [OPERANDS_DIMENSIONS] =
        N_("An index into the constant pool (2 bytes), and the number of dimensions to make (1 byte)."),
    [OPERANDS_ARRAY_TYPE] = N_("A code for the type of the elements (1 byte)."),
    [OPERANDS_BRANCH] = N_("The distance to the target (2 bytes). Listings show the target's PC."),
    [OPERANDS_FAR_BRANCH] = N_("The distance to the target (4 bytes). Listings show the target's PC."),
    [OPERANDS_TABLESWITCH] =
        N_("Padding, the default target, the lowest and highest case, and a target for each value (4 bytes each)."),
    [OPERANDS_LOOKUPSWITCH] =
        N_("Padding, the default target, the number of cases, and a key and a target for each (4 bytes each)."),
    [OPERANDS_WIDE] = N_("The opcode that it widens, and that instruction's operands (2 bytes each)."),
};

static const char *stack_text(const char *operand_names, const char *letters) {
    if (operand_names)
        return *operand_names ? text_format("…, %s", operand_names) : "…";
    const char *text = "…";
    for (; *letters; letters++) {
        const char *letter = text_format("%c", *letters);
        text = text_format("%s, %s", text,
                           *letters == 'A'             ? "reference"
                           : *letters == 'R'           ? "returnAddress"
                           : g_ascii_islower(*letters) ? letter
                                                       : describe_type(letter));
    }
    return text;
}

static const char *exceptions_text(const Family *family, const OpcodeInfo *info) {
    bool names_entry = info->operands >= OPERANDS_POOL_BYTE && info->operands <= OPERANDS_DIMENSIONS;
    if (!names_entry)
        return family->exceptions ? _(family->exceptions) : _("None.");
    const char *linkage = _("A LinkageError if its pool entry cannot be resolved.");
    return family->exceptions ? join_sentences(_(family->exceptions), linkage) : linkage;
}

static void add_row(Lines *lines, const char *label, const char *text, int width) {
    const int indent = 14;
    Line line = line_of(STYLE_QUIET, label);
    line_pad(&line, indent);
    line_add(&line, STYLE_PLAIN, text);
    lines_wrap(lines, &line, width, width > 2 * indent ? indent : 0);
}

void explain_reference(Opcode op, Lines *lines, int width) {
    const OpcodeInfo *info = opcode_info(op);
    const Family *family = families;
    while (op < family->first || op > family->last)
        family++;
    Line *title = lines_add(lines);
    line_add(title, STYLE_TITLE, info->name);
    line_format(title, STYLE_QUIET, _("  opcode %d (0x%02x)"), op, op);
    lines_add(lines);
    lines_wrap_text(lines, STYLE_PLAIN, _(family->meaning), width);
    lines_add(lines);
    add_row(lines, _("Its operands"), _(operand_texts[info->operands]), width);
    add_row(lines, _("Stack before"), stack_text(family->before, info->pops), width);
    add_row(lines, _("Stack after"), stack_text(family->after, info->pushes), width);
    add_row(lines, _("It can throw"), exceptions_text(family, info), width);
}
