/* The native method of Signals.java. */
#include <fcntl.h>
#include <unistd.h>

void Java_Signals_blockInNativeCode(void *, void *) {
    close(creat("ready", 0666));
    for (;;)
        pause();
}
