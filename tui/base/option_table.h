/* The one list of options. The parser, --help, the man page, docs/manual/flags.md and the shell completions are made
 * from it. */
#pragma once

#include "base/options.h"
#include "base/util.h"

typedef enum OptionGroup {
    GROUP_PROGRAM,
    GROUP_SCREEN,
    GROUP_SIMULATION,
    GROUP_MEMORY,
    GROUP_LOGGING,
    GROUP_ENGINE,
    GROUP_MAPPED,  /* older spellings and rare flags; left out of --help, as the next is */
    GROUP_IGNORED, /* `help` says what the flag meant */
    GROUP_COUNT,
} OptionGroup;

typedef enum OptionForm {
    FORM_BARE,     /* -Xint */
    FORM_SEPARATE, /* --seed 1, or --seed=1 */
    FORM_JOINED,   /* -Xmx20m, -XX:NewRatio=2: the value follows the name at once */
    FORM_SUFFIXED, /* -ea, -ea:com.example...: a colon and a value may follow */
    FORM_SWITCH,   /* -XX:+UseTLAB, -XX:-UseTLAB: the name has the plus, and the value is the sign */
    FORM_MODE,     /* -jar, -m: it says what the program is. The program may follow an = sign, and ends the options */
} OptionForm;

typedef struct Option Option;

/* Returns false, with the cause, if the value will not do. The value lasts as long as the options. */
typedef bool OptionSetter(Options *options, const Option *option, const char *value, VmError *error);

struct Option {
    OptionGroup group;
    OptionForm form;
    const char *name;
    const char *value; /* as the help shows it: SIZE, DIR, FILE or the like, or the choices as a|b|c; NULL for none */
    const char *help;
    OptionSetter *set;
    size_t field;              /* the offset in Options that `set` writes to */
    uint64_t minimum, maximum; /* of a number; a `maximum` of 0 is no limit */
    const char *aliases;       /* other names, with spaces between */
    const char *empty_value;   /* what an empty or absent value stands for, or NULL */
    const char *property;      /* the system property that it sets. After a final dot, each use gets the next index */
    LaunchAction action;
};

/* In the order of the groups. */
extern const Option option_table[];
extern const size_t option_count;
extern const char *const option_group_titles[GROUP_COUNT];

/* Its name, and then its aliases. */
GStrv option_names(const Option *option);
