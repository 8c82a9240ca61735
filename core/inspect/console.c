#include "host/io.h"
#include "inspect/slots.h"

ConsoleView inspect_console(const Vm *vm) {
    const Console *console = io_get_console(vm->host);
    return (ConsoleView){{console->text, console->size}, console->streams, console->dropped, console->hides_input};
}
