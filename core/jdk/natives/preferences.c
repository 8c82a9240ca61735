/* java.util.prefs, which keeps its nodes in files and locks them while it writes. */
#include "jdk/natives/streams.h"

#define PREFERENCES "java/util/prefs/FileSystemPreferences."

static const char *get_path(Vm *vm, const Slot *args) {
    return string_to_platform(vm, require_non_null(vm, args[0].ref));
}

/* Returns {descriptor, errno}, with a descriptor of 0 on failure. */
static Slot lock_file(Vm *vm, Slot *args) {
    Ref result = array_new(vm, well_known_class(vm, WK_int_array), 2);
    bool is_shared = args[2].i;
    int fd = file_open(vm->host, GUEST_AT_FDCWD, get_path(vm, args),
                       is_shared ? GUEST_O_RDONLY : GUEST_O_WRONLY | GUEST_O_CREAT, (uint32_t)args[1].i);
    int status = fd < 0 ? fd : file_lock(vm->host, fd, is_shared ? GUEST_F_RDLCK : GUEST_F_WRLCK, 0, 0);
    if (fd >= 0 && status < 0)
        file_close(vm->host, fd);
    element_put(vm, result, status < 0, slot_int(status < 0 ? -status : fd));
    return slot_ref(result);
}

static Slot unlock_file(Vm *vm, Slot *args) {
    return slot_int(-file_close(vm->host, args[0].i));
}

static Slot change_mode(Vm *vm, Slot *args) {
    return slot_int(-file_change_mode(vm->host, GUEST_AT_FDCWD, get_path(vm, args), (uint32_t)args[1].i, 0));
}

const Native natives_preferences[] = {
    {PREFERENCES "lockFile0:(Ljava/lang/String;IZ)[I", lock_file, 0},
    {PREFERENCES "unlockFile0:(I)I", unlock_file, 0},
    {PREFERENCES "chmod:(Ljava/lang/String;I)I", change_mode, 0},
    {0},
};
