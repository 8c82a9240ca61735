#include "runtime/platform_strings.h"

#include "host/locale.h"
#include "runtime/objects.h"

const char *text_from_platform(Vm *vm, const char *text) {
    const char *charset = locale_get_name_charset(vm->host);
    return strcmp(charset, "UTF-8") == 0 ? text : locale_convert_text(vm->host, text, charset, "UTF-8", "\uFFFD");
}

Ref string_from_platform(Vm *vm, const char *text) {
    return string_new(vm, text_from_platform(vm, text));
}

const char *text_to_platform(Vm *vm, const char *text) {
    const char *charset = locale_get_name_charset(vm->host);
    return strcmp(charset, "UTF-8") == 0 ? text : locale_convert_text(vm->host, text, "UTF-8", charset, "?");
}

const char *string_to_platform(Vm *vm, Ref string) {
    return text_to_platform(vm, string_to_utf8(vm, string));
}
