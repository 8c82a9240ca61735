/* The commands that save screens and record walkthroughs. */
#include "base/translate.h"
#include "export/recorder.h"
#include "export/still.h"
#include "export/transcript.h"

static const Command commands[] = {
    {"save", "[FILE [PANEL]]", "S", N_("save the screen, or one panel, as .png, .svg or .txt"), .run = still_command},
    {"record", "[start|save [FOLDER]|cancel]", "C-r", N_("start recording a walkthrough, or save it as a lesson"),
     .run = recorder_record},
    {"caption", "[TEXT]", "\"", N_("give the recording a caption here"), recorder_caption, .takes_text = true},
    {"chapter", "[TEXT]", "C", N_("start a chapter of the recording here"), recorder_chapter, .takes_text = true},
    {"undo", NULL, "U", N_("drop the last move, caption or chapter from the recording"), .run = recorder_undo},
    {"event", "STEP N [STACK]", NULL,
     N_("go to the Nth event from that step on: a part of a load, a collection or an unwinding"),
     .run = transcript_event},
    {"pick", "PANEL [N|#N]", NULL, N_("put the cursor on that item or object of a panel, if the screen has it"),
     .run = transcript_pick},
    {"type", "\"TEXT\"", NULL, N_("input exactly as it is quoted, with escapes as in C"), transcript_type,
     .takes_text = true},
};

COMMAND_GROUP(export, N_("Recording"), commands);
