/* The shell command that opens a moment of a run in the viewer. */
#ifndef SKULK_REPORT_PLAY_COMMAND_H
#define SKULK_REPORT_PLAY_COMMAND_H

#include <jansson.h>

/* A JSON string, quoted for a POSIX shell. `agent` may be NULL. */
json_t *play_command(const json_t *line, int tick, const char *agent);

#endif
