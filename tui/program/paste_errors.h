/* Compile errors that come from copying code out of a web page, a slide or a chat. */
#pragma once

/* If text that is not Java explains an error at `error_line` of the source `text`, returns a message that names it;
 * else nullptr. */
char *paste_explain_error(const char *text, int error_line);
