#include "host/strict_math.h"

#include "host/io_state.h"

typedef double Unary(void *environment, void *type, double);
typedef double Binary(void *environment, void *type, double, double);

/* libjava.so depends on libjvm.so, so that must be loaded first, though none of it is called. */
static void load_function(Host *host, StrictFunction function) {
#define STRICT_SYMBOL(name, parameters) "Java_java_lang_StrictMath_" #name,
    static const char *const symbols[] = {STRICT_FUNCTIONS(STRICT_SYMBOL)};
    const char *home = host->options->java_home;
    void *library = os_load_library(host_format(host, "%s/lib/server/libjvm.so", home));
    library = library ? os_load_library(host_format(host, "%s/lib/libjava.so", home)) : NULL;
    void *address = library ? os_find_symbol(library, symbols[function]) : NULL;
    if (!address)
        host_fail(host, "StrictMath needs the JDK's own mathematical library: %s", os_get_library_error());
    host->io->strict_math[function] = (void (*)(void))address;
}

double strict_math(Host *host, StrictFunction function, double first, double second) {
    if (!host->io->strict_math[function])
        load_function(host, function);
    void (*found)(void) = host->io->strict_math[function];
    return function == STRICT_atan2 ? ((Binary *)found)(NULL, NULL, first, second)
                                    : ((Unary *)found)(NULL, NULL, first);
}
