#include "host/effects.h"

#include "host/io_state.h"
#include "host/memory.h"

int64_t effect_note(Host *host, Effect effect, int64_t result) {
    if (result >= 0)
        host->io->effects.latest[effect] = host->io->state->log_position + 1;
    return result;
}

void effect_note_use(Host *host, int fd, bool closes) {
    Effects *effects = &host->io->effects;
    if (!host->options->history || !log_is_live(host) || file_get_kind(host, fd) != FILE_REAL)
        return;
    const OpenFile *file = &host->io->files[fd];
    bool is_regular = os_get_handle_kind(file->handle) == OS_HANDLE_REGULAR_FILE;
    effects->uses = memory_reserve(effects->uses, &effects->capacity, effects->count + 1, sizeof(FileUse));
    effects->uses[effects->count++] = (FileUse){
        .log_position = host->io->state->log_position,
        .open_position = file->open_position,
        .fd = fd,
        .flags = closes ? os_get_open_flags(file->handle) : 0,
        .offset = is_regular ? os_seek(file->handle, 0, GUEST_SEEK_CUR) : -1,
        .path = closes && is_regular ? file_copy_handle_path(file->handle) : NULL,
    };
}

Effect io_get_future_effect(const Host *host) {
    const Effects *effects = &host->io->effects;
    uint64_t now = host->io->state->log_position;
    for (Effect effect = EFFECT_COUNT; effect-- > EFFECT_FILES;) {
        if (effects->latest[effect] > now)
            return effect;
    }
    if (mappings_have_future_write(host))
        return EFFECT_FILES;
    for (size_t i = effects->count; i-- > 0 && effects->uses[i].log_position >= now;) {
        if (effects->uses[i].open_position < now && effects->uses[i].offset < 0)
            return EFFECT_STREAM;
    }
    return EFFECT_NONE;
}

void effects_roll_back(Host *host) {
    Effects *effects = &host->io->effects;
    uint64_t now = host->io->state->log_position;
    while (effects->count > 0 && effects->uses[effects->count - 1].log_position >= now) {
        const FileUse *use = &effects->uses[--effects->count];
        OpenFile *file = &host->io->files[use->fd];
        if (use->open_position < now && use->path &&
            file_adopt(host, use->fd, os_open(GUEST_AT_FDCWD, use->path, use->flags, 0)) >= 0)
            file->open_position = use->open_position;
        if (use->open_position < now && file->is_open)
            os_seek(file->handle, use->offset, GUEST_SEEK_SET);
        free(use->path);
    }
}

void effects_free(Effects *effects) {
    for (size_t i = 0; i < effects->count; i++)
        free(effects->uses[i].path);
    free(effects->uses);
}
