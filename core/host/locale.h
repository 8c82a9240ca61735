/* The program's locale. It is read from the environment once, before the JDK boots, and so needs no log. With
 * VmOptions.fixed_directory it is C.UTF-8 on every machine. */
#pragma once

#include "host/host.h"
#include "host/os.h"

void locale_initialize(Host *host);
const HostLocale *locale_get(const Host *host);

/* native.encoding. It is the locale's only with VmOptions.write_output: the console panel and traces hold UTF-8. */
const char *locale_get_content_charset(const Host *host);

/* sun.jnu.encoding. It is the locale's, except that without VmOptions.write_output UTF-8 replaces ASCII. */
const char *locale_get_name_charset(const Host *host);

/* os_convert_text into scratch memory. Fails the VM if a charset is unknown. */
char *locale_convert_text(Host *host, const char *text, const char *from, const char *to, const char *replacement);
