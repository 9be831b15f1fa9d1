#include "tools/report/play_command.h"

#include "tools/cli/json.h"
#include "tools/os/sys.h"
#include "tools/report/recorded_run.h"

#include <stdlib.h>
#include <string.h>

static void write_quoted(FILE *out, const char *text) {
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:";
    bool plain = *text && !text[strspn(text, PLAIN)];
    if (!plain) fputc('\'', out);
    for (; *text; text++) {
        if (*text == '\'') fputs("'\\'", out);
        fputc(*text, out);
    }
    if (!plain) fputc('\'', out);
}

/* A value that looks like an option is joined to its own. */
static void write_option(FILE *out, const char *option, const char *value) {
    if (!value) return;
    fprintf(out, " %s%c", option, *value == '-' ? '=' : ' ');
    write_quoted(out, value);
}

static void write_setting(FILE *out, const char *param, const char *value) {
    write_option(out, "--set", param);
    fputc('=', out);
    write_quoted(out, value);
}

static void write_each(FILE *out, const char *option, const json_t *texts) {
    for (size_t i = 0; i < json_array_size(texts); i++)
        write_option(out, option, json_string_value(json_array_get(texts, i)));
}

/* What a recording holds for itself. */
static void write_making(FILE *out, const json_t *line) {
    const json_t *settings = json_object_get(line, "settings");
    const char *param;
    size_t index;
    json_t *each;
    write_each(out, "--scripts", json_object_get(settings, "scripts"));
    write_option(out, "--difficulty", json_text_at(settings, "difficulty"));
    json_array_foreach(json_object_get(settings, "set"), index, each) {
        write_setting(out, json_text_at(each, "param"), json_text_at(each, "value"));
    }
    json_object_foreach(json_object_get(line, "varied"), param, each) {
        write_setting(out, param, json_string_value(each));
    }
    json_array_foreach(json_object_get(settings, "populate"), index, each) {
        write_option(out, "--populate", json_text_at(each, "archetype"));
        fprintf(out, "=%.0f", json_number_at(each, "count"));
    }
    write_option(out, "--bot", json_text_at(settings, "bot"));
    fprintf(out, " --seed %.0f", json_number_at(line, "seed"));
}

json_t *play_command(const json_t *line, int tick, const char *agent) {
    const json_t *settings = json_object_get(line, "settings");
    const char *recording = recorded_run_path(line);
    const char *file = recording ? recording : json_text_at(settings, "level");
    sys_gathering words;
    if (!sys_gathering_begin(&words)) return json_null();
    FILE *out = words.file;
    fputs(*file == '-' ? "skulk play ./" : "skulk play ", out);
    write_quoted(out, file);
    write_each(out, "--plugin", json_object_get(settings, "plugins"));
    if (!recording) write_making(out, line);
    /* The viewer goes to the nearest tick, and a hundredth of a second is nearer than any other. */
    fprintf(out, " --at %.2f", (double)tick / SKULK_TICKS_PER_SECOND);
    write_option(out, "--watch", agent);
    /* Without it the camera stays on the player. */
    if (agent) fputs(" --zoom 30", out);
    json_t *command = sys_gathering_end(&words) ? json_text(words.text) : json_null();
    free(words.text);
    return command;
}
