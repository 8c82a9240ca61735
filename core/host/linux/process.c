/* os.h: the child process that runs native code, and the channel to it. */
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/linux/result.h"
#include "host/memory.h"

constexpr uint64_t MAX_MESSAGE_SIZE = INT32_MAX;
constexpr OsHandle CHILD_CHANNEL = 3;

enum { PARENT_END, CHILD_END };

/* ---- The channel. A message is its size, followed by its bytes. ---- */

bool os_send_message(OsHandle channel, Bytes message) {
    uint64_t size = message.size;
    struct iovec parts[] = {{&size, sizeof size}, {(void *)message.data, message.size}};
    ssize_t count =
        TEMP_FAILURE_RETRY(sendmsg(channel, &(struct msghdr){.msg_iov = parts, .msg_iovlen = 2}, MSG_NOSIGNAL));
    if (count < (ssize_t)sizeof size)
        return false;
    for (size_t offset = (size_t)count - sizeof size; offset < message.size; offset += (size_t)count) {
        count = TEMP_FAILURE_RETRY(send(channel, message.data + offset, message.size - offset, MSG_NOSIGNAL));
        if (count < 0)
            return false;
    }
    return true;
}

static bool receive_fully(OsHandle channel, void *buffer, size_t size) {
    for (size_t offset = 0; offset < size;) {
        int64_t count = os_read(channel, (char *)buffer + offset, size - offset, FILE_CURRENT_POSITION);
        if (count <= 0)
            return false;
        offset += (size_t)count;
    }
    return true;
}

Bytes os_receive_message(OsHandle channel) {
    uint64_t size = 0;
    if (!receive_fully(channel, &size, sizeof size) || size > MAX_MESSAGE_SIZE)
        return (Bytes){};
    uint8_t *data = memory_or_abort(malloc(size + 1));
    data[size] = 0;
    if (receive_fully(channel, data, size))
        return (Bytes){data, size};
    free(data);
    return (Bytes){};
}

/* ---- In the child ---- */

/* Skips the exit handlers that were inherited from the parent, such as the one that restores the terminal. */
static void exit_without_inherited_handlers(int status, void *) {
    fflush(nullptr);
    _exit(status);
}

/* Ctrl-C reaches the whole process group, and the shutdown hooks may still call native code. */
static void ignore_external_signal(int number, siginfo_t *cause, void *) {
    if (cause->si_pid == getpid())
        os_raise_default_signal(number);
}

static void reset_signals(void) {
    static const int forwarded_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    struct sigaction action = {.sa_sigaction = ignore_external_signal, .sa_flags = SA_SIGINFO | SA_RESTART};
    for (size_t i = 0; i < sizeof forwarded_signals / sizeof *forwarded_signals; i++)
        sigaction(forwarded_signals[i], &action, nullptr);
}

[[noreturn]] static void run_child(NativeMain *main, const char *const *environment, bool inherits_input,
                                   int pairs[OS_PROCESS_HANDLE_COUNT][2]) {
    reset_signals();
    on_exit(exit_without_inherited_handlers, nullptr);
    if (environment) {
        clearenv();
        for (; *environment; environment++)
            putenv((char *)*environment);
    }
    if (!inherits_input)
        dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(pairs[OS_PROCESS_OUTPUT][CHILD_END], STDOUT_FILENO);
    dup2(pairs[OS_PROCESS_ERROR][CHILD_END], STDERR_FILENO);
    dup2(pairs[OS_PROCESS_CHANNEL][CHILD_END], CHILD_CHANNEL);
    closefrom(CHILD_CHANNEL + 1);
    setlinebuf(stdout);
    main(CHILD_CHANNEL);
    _exit(0);
}

/* ---- In the parent ---- */

int os_start_process(NativeMain *main, const char *const *environment, bool inherits_input, OsProcess *process) {
    int pairs[OS_PROCESS_HANDLE_COUNT][2] = {{-1, -1}, {-1, -1}, {-1, -1}};
    bool has_pairs = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pairs[OS_PROCESS_CHANNEL]) == 0 &&
                     pipe2(pairs[OS_PROCESS_OUTPUT], O_CLOEXEC) == 0 && pipe2(pairs[OS_PROCESS_ERROR], O_CLOEXEC) == 0;
    fflush(nullptr);
    pid_t id = convert_int_result(has_pairs ? fork() : -1);
    if (id == 0)
        run_child(main, environment, inherits_input, pairs);
    for (int i = 0; i < OS_PROCESS_HANDLE_COUNT; i++) {
        for (int end = id > 0 ? CHILD_END : PARENT_END; end <= CHILD_END && pairs[i][end] >= 0; end++)
            close(pairs[i][end]);
    }
    if (id < 0)
        return id;
    *process = (OsProcess){id, {pairs[0][PARENT_END], pairs[1][PARENT_END], pairs[2][PARENT_END]}};
    return 0;
}

void os_set_process_suspended(const OsProcess *process, bool is_suspended) {
    if (process->id > 0)
        kill((pid_t)process->id, is_suspended ? SIGSTOP : SIGCONT);
}

OsExitStatus os_kill_process(OsProcess *process) {
    int status = 0;
    if (process->id > 0) {
        kill((pid_t)process->id, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid((pid_t)process->id, &status, 0));
    }
    process->id = 0;
    return WIFEXITED(status) ? (OsExitStatus){false, WEXITSTATUS(status)} : (OsExitStatus){true, WTERMSIG(status)};
}

int os_poll_process(const OsProcess *process, int timeout_ms, bool is_ready[OS_PROCESS_HANDLE_COUNT]) {
    struct pollfd requests[OS_PROCESS_HANDLE_COUNT];
    for (int i = 0; i < OS_PROCESS_HANDLE_COUNT; i++)
        requests[i] = (struct pollfd){.fd = process->handles[i], .events = POLLIN};
    int ready_count = convert_int_result(poll(requests, OS_PROCESS_HANDLE_COUNT, timeout_ms));
    for (int i = 0; i < OS_PROCESS_HANDLE_COUNT; i++)
        is_ready[i] = requests[i].revents != 0;
    return ready_count;
}

static int64_t transfer_memory(const OsProcess *process, typeof(process_vm_readv) *call, uint64_t address,
                               struct iovec local) {
    struct iovec remote = {.iov_len = local.iov_len};
    memcpy(&remote.iov_base, &address, sizeof remote.iov_base);
    return convert_result(call((pid_t)process->id, &local, 1, &remote, 1, 0));
}

int64_t os_read_process_memory(const OsProcess *process, uint64_t address, void *buffer, size_t size) {
    return transfer_memory(process, process_vm_readv, address, (struct iovec){buffer, size});
}

int64_t os_write_process_memory(const OsProcess *process, uint64_t address, Bytes bytes) {
    return transfer_memory(process, process_vm_writev, address, (struct iovec){(void *)bytes.data, bytes.size});
}
