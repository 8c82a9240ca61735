#include "debugger/time_format.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "base/text.h"
#include "debugger/describe.h"

#define PACKAGE "java/time/"

static constexpr int NANOS_PER_SECOND = 1000 * 1000 * 1000;
static constexpr int NANOS_PER_MILLISECOND = 1000 * 1000;
static constexpr size_t MAX_ZONE_ID_BYTES = 64;

typedef const char *FormatFunction(const Vm *vm, Ref object);

static int get_int(const Vm *vm, Ref object, const char *name) {
    return inspect_named_field(vm, object, name).slot.i;
}

static const char *get_class_name(const Vm *vm, Ref object) {
    return inspect_class(vm, inspect_object(vm, object).type).name;
}

/* The field `name` of `object`, or null unless it is of the class java.time.`class_name`. */
static Ref get_part(const Vm *vm, Ref object, const char *name, const char *class_name) {
    Ref part = inspect_named_field(vm, object, name).slot.ref;
    return part && g_str_equal(get_class_name(vm, part), text_format(PACKAGE "%s", class_name)) ? part : 0;
}

static const char *format_part(const Vm *vm, Ref object, const char *name, const char *class_name) {
    Ref part = get_part(vm, object, name, class_name);
    return part ? format_time_value(vm, part) : nullptr;
}

/* NULL if either part is. */
static const char *join_parts(const char *first, const char *separator, const char *second) {
    return first && second ? text_format("%s%s%s", first, separator, second) : nullptr;
}

/* ---- ISO 8601 ---- */

static const char *format_iso_year(int64_t year) {
    return text_format("%s%04" PRId64, year < 0 ? "-" : year > 9999 ? "+" : "", ABS(year));
}

/* The shortest of 0, 3, 6 and 9 digits that is exact. */
static const char *format_fraction(int nanos) {
    if (nanos == 0)
        return "";
    if (nanos % NANOS_PER_MILLISECOND == 0)
        return text_format(".%03d", nanos / NANOS_PER_MILLISECOND);
    return nanos % 1000 == 0 ? text_format(".%06d", nanos / 1000) : text_format(".%09d", nanos);
}

static const char *format_epoch_time(time_t seconds, int nanos) {
    struct tm utc;
    if (!gmtime_r(&seconds, &utc))
        return nullptr;
    return text_format("%s-%02d-%02dT%02d:%02d:%02d%sZ", format_iso_year(utc.tm_year + INT64_C(1900)), utc.tm_mon + 1,
                       utc.tm_mday, utc.tm_hour, utc.tm_min, utc.tm_sec, format_fraction(nanos));
}

/* Such as 3H; nothing for an amount of 0. */
static const char *format_amount(int64_t amount, char unit) {
    return amount ? text_format("%" PRId64 "%c", amount, unit) : "";
}

/* ---- The classes of java.time ---- */

static const char *format_local_date(const Vm *vm, Ref date) {
    int day = get_int(vm, date, "day");
    return day ? text_format("%s-%02d-%02d", format_iso_year(get_int(vm, date, "year")), get_int(vm, date, "month"),
                             day)
               : nullptr;
}

static const char *format_local_time(const Vm *vm, Ref time) {
    int second = get_int(vm, time, "second"), nanos = get_int(vm, time, "nano");
    return text_format("%02d:%02d%s%s", get_int(vm, time, "hour"), get_int(vm, time, "minute"),
                       second || nanos ? text_format(":%02d", second) : "", format_fraction(nanos));
}

static const char *format_local_date_time(const Vm *vm, Ref object) {
    return join_parts(format_part(vm, object, "date", "LocalDate"), "T", format_part(vm, object, "time", "LocalTime"));
}

static const char *format_zone(const Vm *vm, Ref zone) {
    Ref id = inspect_named_field(vm, zone, "id").slot.ref;
    return id && inspect_is_string(vm, id) ? describe_string(vm, id, MAX_ZONE_ID_BYTES) : nullptr;
}

static const char *format_offset_time(const Vm *vm, Ref object) {
    return join_parts(format_part(vm, object, "time", "LocalTime"), "",
                      format_part(vm, object, "offset", "ZoneOffset"));
}

static const char *format_offset_date_time(const Vm *vm, Ref object) {
    return join_parts(format_part(vm, object, "dateTime", "LocalDateTime"), "",
                      format_part(vm, object, "offset", "ZoneOffset"));
}

static const char *format_zoned_date_time(const Vm *vm, Ref object) {
    const char *region = format_part(vm, object, "zone", "ZoneRegion");
    return join_parts(format_offset_date_time(vm, object), "", region ? text_format("[%s]", region) : "");
}

static const char *format_instant(const Vm *vm, Ref instant) {
    return format_epoch_time(inspect_named_field(vm, instant, "seconds").slot.j, get_int(vm, instant, "nanos"));
}

/* The field `nanos` is never negative: -0.25 s is stored as -1 s and 750,000,000 ns. */
static const char *format_duration(const Vm *vm, Ref duration) {
    int64_t seconds = inspect_named_field(vm, duration, "seconds").slot.j;
    int nanos = get_int(vm, duration, "nanos");
    bool is_negative = seconds < 0;
    if (is_negative && nanos > 0) {
        seconds++;
        nanos = NANOS_PER_SECOND - nanos;
    }
    char *fraction = text_format(".%09d", nanos);
    for (size_t length = strlen(fraction); length > 0 && strchr("0.", fraction[length - 1]); length--)
        fraction[length - 1] = '\0';
    bool has_seconds = seconds % 60 != 0 || nanos != 0 || seconds == 0;
    return text_format(
        "PT%s%s%s", format_amount(seconds / 3600, 'H'), format_amount(seconds / 60 % 60, 'M'),
        has_seconds ? text_format("%s%" PRId64 "%sS", is_negative ? "-" : "", ABS(seconds % 60), fraction) : "");
}

static const char *format_period(const Vm *vm, Ref period) {
    const char *amounts =
        text_format("%s%s%s", format_amount(get_int(vm, period, "years"), 'Y'),
                    format_amount(get_int(vm, period, "months"), 'M'), format_amount(get_int(vm, period, "days"), 'D'));
    return text_format("P%s", *amounts ? amounts : "0D");
}

static const char *format_year(const Vm *vm, Ref year) {
    return text_format("%d", get_int(vm, year, "year"));
}

/* Unlike a date, it has no plus sign before a year of five digits. */
static const char *format_year_month(const Vm *vm, Ref object) {
    const char *year = format_iso_year(get_int(vm, object, "year"));
    int month = get_int(vm, object, "month");
    return month ? text_format("%s-%02d", year + (*year == '+'), month) : nullptr;
}

static const char *format_month_day(const Vm *vm, Ref object) {
    int day = get_int(vm, object, "day");
    return day ? text_format("--%02d-%02d", get_int(vm, object, "month"), day) : nullptr;
}

const char *format_time_value(const Vm *vm, Ref object) {
    static const struct {
        const char *name;
        FormatFunction *format;
    } classes[] = {
        {"Duration", format_duration},
        {"Instant", format_instant},
        {"LocalDate", format_local_date},
        {"LocalDateTime", format_local_date_time},
        {"LocalTime", format_local_time},
        {"MonthDay", format_month_day},
        {"OffsetDateTime", format_offset_date_time},
        {"OffsetTime", format_offset_time},
        {"Period", format_period},
        {"Year", format_year},
        {"YearMonth", format_year_month},
        {"ZoneOffset", format_zone},
        {"ZoneRegion", format_zone},
        {"ZonedDateTime", format_zoned_date_time},
    };
    ClassView type = inspect_class(vm, inspect_object(vm, object).type);
    if (!type.is_trusted || !g_str_has_prefix(type.name, PACKAGE))
        return nullptr;
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++) {
        if (g_str_equal(type.name + strlen(PACKAGE), classes[i].name))
            return classes[i].format(vm, object);
    }
    return nullptr;
}

/* ---- The classes of java.util ---- */

const char *format_legacy_date(const Vm *vm, Ref object) {
    const char *name = get_class_name(vm, object);
    Value time = {.kind = KIND_UNSET};
    if (g_str_equal(name, "java/util/GregorianCalendar") && get_int(vm, object, "isTimeSet")) {
        time = inspect_named_field(vm, object, "time");
    } else if (g_str_equal(name, "java/util/Date")) {
        Value fields = inspect_named_field(vm, object, "cdate");
        if (fields.kind == KIND_REFERENCE && (!fields.slot.ref || get_int(vm, fields.slot.ref, "normalized")))
            time = inspect_named_field(vm, object, "fastTime");
    }
    if (time.kind != KIND_LONG)
        return nullptr;
    int milliseconds = (int)(time.slot.j % 1000);
    return format_epoch_time(time.slot.j / 1000 - (milliseconds < 0),
                             (milliseconds + 1000) % 1000 * NANOS_PER_MILLISECOND);
}
