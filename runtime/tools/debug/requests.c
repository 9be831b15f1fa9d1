/* skulk debug: the protocol's requests, and when each may be made. */
#include "tools/cli/commands.h"
#include "tools/debug/session.h"

#include <string.h>

static json_t *exception_filter(const char *filter, const char *label, const char *description) {
    return json_pack("{ss ss ss sb}", "filter", filter, "label", label, "description", description,
                     "default", true);
}

static bool initialize(session *s, request *asked) {
    static const char *const SUPPORTED[] = {
        "supportsConfigurationDoneRequest", "supportsConditionalBreakpoints",
        "supportsEvaluateForHovers",        "supportsStepBack",
        "supportsExceptionInfoRequest",     "supportsTerminateRequest"};
    const char *paths = json_text_at(asked->arguments, "pathFormat");
    if (s->initialized) return complain(&asked->error, "it has been asked already.");
    if (paths && strcmp(paths, "path") != 0)
        return complain(&asked->error, "\"pathFormat\" must be \"path\".");
    s->initialized = true;
    s->first_line = !json_is_false(json_object_get(asked->arguments, "linesStartAt1"));
    s->first_column = !json_is_false(json_object_get(asked->arguments, "columnsStartAt1"));
    asked->body = json_pack(
        "{s[oo]}", "exceptionBreakpointFilters",
        exception_filter("faults", "Script faults", "An error that no script catches"),
        exception_filter("glitches", "Glitches", "An agent is stuck, dithers or the like"));
    for (int i = 0; i < LENGTH(SUPPORTED); i++)
        json_object_set_new(asked->body, SUPPORTED[i], json_true());
    return true;
}

static void close_run(session *s) {
    audience_close(s);
    twins_free(&s->run);
    launch_free(&s->settings);
}

static bool start_run(session *s, request *asked) {
    if (s->launched) return complain(&asked->error, "a run has been launched already.");
    if (s->course.motion == MOTION_OVER) return complain(&asked->error, "the run has ended.");
    s->launched = launch_read(&s->settings, asked->arguments, &asked->error) &&
                  (twins_open(&s->run, &s->settings, &s->client) ||
                   complain(&asked->error, "%s", s->run.error.message)) &&
                  (!s->settings.viewer || audience_open(s, &asked->error));
    if (!s->launched) {
        close_run(s);
        return false;
    }
    breakpoints_follow_scripts(s);
    news_of_an_absent_agent(s);
    return true;
}

static bool refuse_to_attach(session *s, request *asked) {
    (void)s;
    return complain(&asked->error, "Skulk attaches to no game. Launch the game's recording.");
}

static bool end_configuration(session *s, request *asked) {
    (void)asked;
    s->configured = true;
    return true;
}

static bool pause_run(session *s, request *asked) {
    if (s->course.motion == MOTION_OVER) return complain(&asked->error, "the run has ended.");
    course_pause(s);
    return true;
}

static void say_initialized(session *s) {
    wire_event(&s->client, "initialized", NULL);
}

static void end_run(session *s) {
    if (s->course.motion != MOTION_OVER) wire_event(&s->client, "terminated", NULL);
    s->course.motion = MOTION_OVER;
}

static void hang_up(session *s) {
    s->client.closed = true;
}

typedef enum need { NEEDS_NOTHING, NEEDS_INITIALIZE, NEEDS_LAUNCH, NEEDS_STOP } need;

static const struct command {
    const char *name;
    need need;
    const char *shape; /* of its arguments: see wire_check() */
    bool (*answer)(session *s, request *asked);
    void (*afterwards)(session *s);
    enum { STAYS, GOES_ON, GOES_BACK } way;
    stride stride;
} COMMANDS[] = {
    {"initialize", NEEDS_NOTHING, "linesStartAt1?b columnsStartAt1?b pathFormat?s", initialize,
     .afterwards = say_initialized},
    {"disconnect", NEEDS_NOTHING, "", .afterwards = hang_up},
    {"terminate", NEEDS_INITIALIZE, "", .afterwards = end_run},
    {"launch", NEEDS_INITIALIZE, "", .answer = start_run},
    {"attach", NEEDS_INITIALIZE, "", .answer = refuse_to_attach},
    {"setBreakpoints", NEEDS_INITIALIZE, "source:o breakpoints?l", .answer = breakpoints_set},
    {"setExceptionBreakpoints", NEEDS_INITIALIZE, "filters:l",
     .answer = breakpoints_set_exceptions},
    {"configurationDone", NEEDS_INITIALIZE, "", .answer = end_configuration},
    {"threads", NEEDS_INITIALIZE, "", .answer = inspect_threads},
    {"source", NEEDS_LAUNCH, "source?o sourceReference?i", .answer = inspect_source},
    {"pause", NEEDS_LAUNCH, "threadId?i", .answer = pause_run},
    {"stackTrace", NEEDS_STOP, "threadId?i startFrame?i levels?i", .answer = inspect_stack},
    {"scopes", NEEDS_STOP, "frameId:i", .answer = inspect_scopes},
    {"variables", NEEDS_STOP, "variablesReference:i start?i count?i", .answer = inspect_variables},
    {"evaluate", NEEDS_STOP, "expression:s frameId?i context?s", .answer = inspect_expression},
    {"exceptionInfo", NEEDS_STOP, "threadId?i", .answer = inspect_exception},
    {"continue", NEEDS_STOP, "threadId?i", .way = GOES_ON, .stride = STRIDE_NONE},
    {"next", NEEDS_STOP, "threadId?i", .way = GOES_ON, .stride = STRIDE_OVER},
    {"stepIn", NEEDS_STOP, "threadId?i", .way = GOES_ON, .stride = STRIDE_IN},
    {"stepOut", NEEDS_STOP, "threadId?i", .way = GOES_ON, .stride = STRIDE_OUT},
    {"stepBack", NEEDS_STOP, "threadId?i", .way = GOES_BACK, .stride = STRIDE_OVER},
    {"reverseContinue", NEEDS_STOP, "threadId?i", .way = GOES_BACK, .stride = STRIDE_NONE},
};

static bool is_ready_for(const session *s, need needed, skulk_error *error) {
    if (needed >= NEEDS_INITIALIZE && !s->initialized)
        return complain(error, "\"initialize\" must come first.");
    if (needed >= NEEDS_LAUNCH && !s->launched)
        return complain(error, "\"launch\" must come first.");
    if (needed < NEEDS_STOP || s->course.motion == MOTION_STOPPED) return true;
    return complain(error, s->course.motion == MOTION_OVER ? "the run has ended."
                                                           : "the run is not stopped. Pause it.");
}

static void serve(session *s, const json_t *message) {
    const char *called = json_text_at(message, "command");
    const struct command *chosen = COMMANDS;
    while (chosen < COMMANDS + LENGTH(COMMANDS) && strcmp(chosen->name, called) != 0)
        chosen++;
    request asked = {.arguments = json_object_get(message, "arguments")};
    if (chosen == COMMANDS + LENGTH(COMMANDS)) {
        complain(&asked.error, "Skulk has no request \"%.80s\".", called);
    } else if (is_ready_for(s, chosen->need, &asked.error) &&
               wire_check(asked.arguments, chosen->shape, &asked.error) &&
               (!chosen->answer || chosen->answer(s, &asked))) {
        if (chosen->way != STAYS) {
            course_resume(s, chosen->stride, chosen->way == GOES_BACK);
            asked.body = json_object(); /* which `continue` must have */
        }
        wire_answer(&s->client, message, asked.body);
        if (chosen->afterwards) chosen->afterwards(s);
        return;
    }
    json_decref(asked.body);
    wire_refuse(&s->client, message, asked.error.message);
}

/* Those that follow one which sets the run going wait for it to have gone. */
void requests_serve(session *s, int milliseconds) {
    motion before = s->course.motion;
    bool was_ready = s->launched && s->configured;
    for (json_t *message; (message = wire_receive(&s->client, milliseconds)); milliseconds = 0) {
        serve(s, message);
        json_decref(message);
        if (s->course.motion != before || was_ready != (s->launched && s->configured)) return;
    }
}

exit_status command_debug(const options *given) {
    enum { IDLE_MILLISECONDS = 200 };
    (void)given;
    session s = {.stops_on_faults = true};
    if (sys_is_terminal(stdin))
        fputs("skulk: debug is for an editor to start: see --help. Ctrl-C ends it.\n", stderr);
    if (!wire_open(&s.client)) return EXIT_BAD_INPUT;
    while (!s.client.closed) {
        if (s.launched && s.configured && s.course.motion == MOTION_NONE) course_run(&s);
        requests_serve(&s, IDLE_MILLISECONDS);
    }
    close_run(&s);
    breakpoints_free(&s);
    sources_free(&s.scripts);
    wire_free(&s.client);
    sys_obey_interruption();
    return s.client.status;
}
