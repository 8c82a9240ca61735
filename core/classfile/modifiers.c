/* The legal combinations of access flags (JVMS 4.1, 4.5, 4.6), with the leniency that old files need. */
#include "classfile/parser.h"

#include <string.h>

/* JVMS 4.1 has the other bits ignored. */
#define CLASS_FLAGS 0x7631

#define VISIBILITY (ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED)

static bool has_all(uint16_t access, uint16_t flags) {
    return (access & flags) == flags;
}

static bool has_several(uint16_t access, uint16_t flags) {
    return __builtin_popcount(access & flags) > 1;
}

/* These flags, in a file that is new enough for the rule. */
static uint16_t since(const Parser *parser, uint16_t version, uint16_t flags) {
    return parser->file->major_version >= version ? flags : 0;
}

static uint16_t before(const Parser *parser, uint16_t version, uint16_t flags) {
    return flags ^ since(parser, version, flags);
}

uint16_t parse_class_modifiers(Parser *parser) {
    uint16_t access = parser_u2(parser);
    if (access & since(parser, JAVA_9, ACC_MODULE))
        parser_throw(parser, "java/lang/NoClassDefFoundError",
                     "%s is not a class because access_flag ACC_MODULE is set", parser->name);
    if (access & ACC_INTERFACE)
        access |= before(parser, JAVA_6, ACC_ABSTRACT); /* old compilers left it out */

    bool illegal = has_all(access, ACC_ABSTRACT | ACC_FINAL);
    if (access & ACC_INTERFACE)
        illegal |= !(access & ACC_ABSTRACT) || (access & since(parser, JAVA_5, ACC_SUPER | ACC_ENUM));
    else
        illegal |= (access & since(parser, JAVA_5, ACC_ANNOTATION)) != 0;
    if (illegal)
        parser_fail(parser, "Illegal class modifiers in class %s: 0x%X", parser->name,
                    access & (CLASS_FLAGS | VISIBILITY | ACC_STATIC));
    return access & CLASS_FLAGS;
}

void check_field_modifiers(Parser *parser, uint16_t access) {
    bool illegal = has_several(access, VISIBILITY) || has_all(access, ACC_FINAL | ACC_VOLATILE);
    if (parser->file->access & ACC_INTERFACE)
        illegal |= !has_all(access, ACC_PUBLIC | ACC_STATIC | ACC_FINAL) ||
                   (access & (ACC_TRANSIENT | since(parser, JAVA_5, ACC_ENUM)));
    if (illegal)
        parser_fail(parser, "Illegal field modifiers in class %s: 0x%X", parser->name, access);
}

void check_method_modifiers(Parser *parser, uint16_t access, const char *name) {
    uint16_t required = 0;
    uint16_t forbidden = 0;
    if (access & ACC_ABSTRACT)
        forbidden = ACC_FINAL | ACC_NATIVE | ACC_PRIVATE | ACC_STATIC |
                    since(parser, JAVA_5, ACC_SYNCHRONIZED | before(parser, JAVA_17, ACC_STRICT));
    if (parser->file->access & ACC_INTERFACE) {
        required = before(parser, JAVA_8, ACC_PUBLIC | ACC_ABSTRACT) | (access & ACC_PRIVATE ? 0 : ACC_PUBLIC);
        forbidden |= since(parser, JAVA_8, ACC_NATIVE | ACC_FINAL | ACC_SYNCHRONIZED);
    } else if (strcmp(name, "<init>") == 0) {
        forbidden =
            ACC_STATIC | ACC_FINAL | ACC_SYNCHRONIZED | ACC_NATIVE | ACC_ABSTRACT | since(parser, JAVA_5, ACC_BRIDGE);
    }
    if (has_several(access, VISIBILITY) || !has_all(access, required) || (access & forbidden))
        parser_fail(parser, "Method %s in class %s has illegal modifiers: 0x%X", name, parser->name, access);
}
