#include "commands/query.h"

#include <string.h>

#include "base/translate.h"
#include "commands/expression/expression.h"
#include "commands/expression/scope.h"
#include "commands/who.h"
#include "debugger/describe.h"
#include "debugger/session.h"
#include "debugger/value_format.h"
#include "debugger/window/follow.h"

#define NAMES_LISTED 256

bool query_target(Session *session, const char *expression, Target *target) {
    ExpressionValue expression_value = {.target = session->view_state.selection.target};
    if (*expression &&
        !expression_evaluate_in(session, scene_get_frame(&session->scene), expression, &expression_value))
        return false;
    *target = expression_value.target;
    if (target->kind != TARGET_NONE)
        return true;
    return *expression
               ? notice_fail(&session->notice, _("%s is not a variable, a field, an element or an object."), expression)
               : notice_fail(&session->notice, "%s", _("Nothing is selected. Tab picks a panel, and ↑ and ↓ a row."));
}

static bool print_frame(Session *session) {
    const Frame *frame = scene_get_frame(&session->scene);
    if (!frame)
        return notice_fail(&session->notice, "%s", _("There is no frame here."));
    uint32_t count = inspect_frame(session->run.vm, frame).local_count;
    for (uint32_t slot = 0; slot < count; slot++) {
        LocalView local = inspect_local(session->run.vm, frame, slot);
        if (local.value.kind != KIND_UNSET)
            notice_print(&session->notice, "%s = %s", describe_local(session->run.vm, frame, slot),
                         format_value(session->run.vm, local.value));
    }
    return true;
}

static bool run_print(Session *session, const char *arguments) {
    Value selected = target_value(session->run.vm, session->view_state.selection.target);
    ExpressionValue expression_value;
    if (!*arguments && selected.kind == KIND_UNSET)
        return print_frame(session);
    if (!*arguments)
        notice_print(&session->notice, "%s", format_value(session->run.vm, selected));
    else if (expression_evaluate_in(session, scene_get_frame(&session->scene), arguments, &expression_value))
        notice_print(&session->notice, "%s = %s", arguments,
                     expression_value.kind == EXPRESSION_VALUE_VALUE && expression_value.target.kind != TARGET_NONE
                         ? format_value(session->run.vm, expression_value.value)
                         : expression_value_format(expression_value));
    else
        return false;
    return true;
}

static void add_fields(const Vm *vm, const Class *type, const char *prefix, StringList *candidates) {
    for (; type; type = inspect_class(vm, type).super) {
        for (uint32_t i = 0; i < inspect_class(vm, type).field_count; i++) {
            FieldView field = inspect_field(inspect_class_field(type, i));
            if (!field.is_injected)
                string_list_add(candidates, text_format("%s%s", prefix, describe_plainly(field.name)));
        }
    }
}

static void complete_member(const Session *session, const char *owner, StringList *candidates) {
    /* An expression that fails says so in the notice, and completion must not. */
    Session quiet = *session;
    g_autoptr(GString) notice = g_string_new(NULL);
    quiet.notice.text = notice;
    Target target;
    if (!query_target(&quiet, owner, &target))
        return;
    Ref object = target_referent(session->run.vm, target);
    const Class *type = object                        ? inspect_object(session->run.vm, object).type
                        : target.kind == TARGET_CLASS ? target.type
                                                      : NULL;
    add_fields(session->run.vm, type, text_format("%s.", owner), candidates);
    if (object && inspect_object(session->run.vm, object).is_array)
        string_list_add(candidates, text_format("%s.length", owner));
}

void query_complete(const Session *session, const char *word, StringList *candidates) {
    const char *dot = strrchr(word, '.');
    if (dot && dot > word) {
        complete_member(session, text_format("%.*s", (int)(dot - word), word), candidates);
        return;
    }
    const Frame *frame = scene_get_frame(&session->scene);
    if (frame)
        scope_list_variables(session->run.vm, frame, candidates);
    const Class *classes[NAMES_LISTED];
    for (size_t i = MIN(inspect_user_classes(session->run.vm, classes, NAMES_LISTED), NAMES_LISTED); i-- > 0;)
        string_list_add(candidates, describe_class(classes[i]));
}

static bool run_select(Session *session, const char *arguments) {
    Target target;
    return query_target(session, arguments, &target) &&
           (follow_to_target(session, target) || notice_fail(&session->notice, _("No panel shows %s."), arguments));
}

static const Command commands[] = {
    {"print", "[EXPRESSION]", "p",
     N_("show a value, such as n, list.head.next, a[3], Math.user or #2; alone, the selection or the frame's "
        "variables"),
     run_print, .complete = query_complete},
    {"who", "[EXPRESSION]", "W", N_("who wrote this? go back to the last write of a slot, field or element"), who_run,
     .complete = query_complete},
    {"select", "EXPRESSION", NULL, N_("select a variable, a field, an object or a class"), run_select,
     .complete = query_complete},
};

COMMAND_GROUP(query, N_("Values"), commands);
