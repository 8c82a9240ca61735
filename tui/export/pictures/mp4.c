/* A video, made by ffmpeg. It is given a fine GIF, since that says how long each picture lasts, and the chapters. */
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "base/translate.h"
#include "export/meter.h"
#include "export/pictures/animation.h"

#define UNIT 16
#define LEVELS 16
#define MIN_RATE 5

/* One thread, so that the bytes do not depend on the machine. */
#define COMMAND                                                                                                        \
    "ffmpeg -v error -nostdin -progress pipe:1 -f gif -i /dev/fd/3 -f ffmetadata -i /dev/fd/4 -map_metadata 1 "        \
    "-vf format=yuv420p,tpad=stop_mode=clone:stop=-1,fps=%d -t %" G_GINT64_FORMAT "ms -c:v libx264 -preset veryfast "  \
    "-tune stillimage -crf 22 -threads 1 -fflags +bitexact -flags +bitexact -movflags +faststart -f mp4 -y /dev/fd/5"

typedef struct Video {
    Sink sink;
    FILE *pictures, *notes;
    Animation *animation;
    int64_t time;  /* in milliseconds */
    int rate;      /* frames in a second */
    char *chapter; /* the title of the one that is open, or NULL */
    int64_t chapter_time;
} Video;

static void write_title(FILE *notes, const char *title) {
    fputs("title=", notes);
    for (; *title; title++)
        fprintf(notes, "%s%c", strchr("=;#\\\n", *title) ? "\\" : "", *title);
    fputc('\n', notes);
}

static void end_chapter(Video *video, const char *next) {
    if (video->chapter) {
        fprintf(video->notes, "[CHAPTER]\nTIMEBASE=1/1000\nSTART=%" G_GINT64_FORMAT "\nEND=%" G_GINT64_FORMAT "\n",
                video->chapter_time, video->time);
        write_title(video->notes, video->chapter);
    }
    g_free(video->chapter);
    video->chapter = g_strdup(next);
    video->chapter_time = video->time;
}

static void start(Video *video, const ScreenSnapshot *snapshot) {
    g_autofree char *ffmpeg = g_find_program_in_path("ffmpeg");
    if (!ffmpeg) {
        sink_fail(&video->sink, "%s", _("An .mp4 is made by ffmpeg, which is not installed. A .gif needs nothing."));
    } else if (!(video->pictures = tmpfile()) || !(video->notes = tmpfile())) {
        sink_fail(&video->sink, "tmpfile: %s", strerror(errno));
    } else {
        fputs(";FFMETADATA1\n", video->notes);
        write_title(video->notes, video->sink.title);
        video->animation = animation_start(&video->sink, video->pictures, snapshot, UNIT, LEVELS);
    }
}

static void add(Sink *sink, const ScreenSnapshot *snapshot) {
    Video *video = (Video *)sink;
    if (sink->count == 0)
        start(video, snapshot);
    if (!video->animation)
        return;
    if (snapshot->lesson || snapshot->chapter)
        end_chapter(video, snapshot->lesson ? snapshot->lesson : snapshot->chapter);
    animation_add(video->animation, snapshot);
    video->time += snapshot->milliseconds;
    video->rate = MAX(MAX(video->rate, MIN_RATE), (999 + snapshot->milliseconds) / snapshot->milliseconds);
}

static void end_with_parent(G_GNUC_UNUSED void *data) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static void follow_progress(const Video *video, int pipe) {
    static const char key[] = "out_time_us=";
    FILE *reports = fdopen(pipe, "r");
    for (char line[100]; fgets(line, sizeof line, reports);)
        if (g_str_has_prefix(line, key))
            meter_show("ffmpeg", MAX(g_ascii_strtoll(line + strlen(key), NULL, 10), 0) / 1000, video->time);
    fclose(reports);
}

static void encode(Video *video) {
    g_autofree char *command = g_strdup_printf(COMMAND, video->rate, video->time);
    g_auto(GStrv) words = g_strsplit(command, " ", -1);
    g_autoptr(GError) error = NULL;
    const int files[] = {fileno(video->pictures), fileno(video->notes), fileno(video->sink.out)};
    GPid ffmpeg = 0;
    int reports = -1;
    int status = 0;
    if (!g_spawn_async_with_pipes_and_fds(
            NULL, (const char *const *)words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, end_with_parent,
            NULL, -1, -1, -1, files, (const int[]){3, 4, 5}, 3, &ffmpeg, NULL, &reports, NULL, &error)) {
        sink_fail(&video->sink, "%s", error->message);
        return;
    }
    follow_progress(video, reports);
    if (waitpid(ffmpeg, &status, 0) < 0 || status != 0)
        sink_fail(&video->sink, "%s", _("ffmpeg has failed."));
}

static void finish(Sink *sink) {
    Video *video = (Video *)sink;
    if (video->animation) {
        animation_finish(video->animation);
        end_chapter(video, NULL);
        if (fflush(video->pictures) != 0 || ferror(video->pictures) || fflush(video->notes) != 0)
            sink_fail(sink, "tmpfile: %s", strerror(errno));
    }
    if (!sink->failure)
        encode(video);
    g_clear_pointer(&video->pictures, fclose);
    g_clear_pointer(&video->notes, fclose);
}

const Writer mp4_writer = {sizeof(Video), add, finish};
