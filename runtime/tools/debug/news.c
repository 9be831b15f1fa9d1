/* What the editor's console is told of the run. A tick that is simulated again tells nothing. */
#include "tools/debug/session.h"

#include <inttypes.h>
#include <string.h>

/* It may be spawned later. But if its name is misspelt, no breakpoint will ever stop. */
void news_of_an_absent_agent(session *s) {
    const char *wanted = s->settings.agent;
    if (!wanted || skulk_world_find_agent(s->run.subject, wanted).id) return;
    skulk_error text = {""};
    complain(&text, "Breakpoints stop only the agent \"%.200s\", and nobody has that name yet.",
             wanted);
    wire_say(&s->client, "stderr", text.message);
}

/* From the subject, so that a line shows as soon as it has been stepped over. */
void news_of_prints(session *s) {
    position *told = &s->news.printed;
    int tick = s->course.now.tick;
    if (tick < told->tick) return;
    if (tick > told->tick) *told = (position){tick, 0};
    skulk_event event = {.size = sizeof event};
    for (; skulk_world_event(s->run.subject, told->moment, &event); told->moment++)
        if (strcmp(event.kind, "print") == 0)
            wire_say(&s->client, "stdout", event.text ? event.text : "");
}

void news_of_reports(session *s) {
    skulk_report report = {.size = sizeof report};
    int *told = &s->news.reports;
    /* A recording's reload clears some. */
    while (*told > 0 && !skulk_world_report(s->run.witness, *told - 1, &report))
        --*told;
    for (; skulk_world_report(s->run.witness, *told, &report); ++*told) {
        s->news.faulty |= report.severity == SKULK_ERROR;
        wire_say(&s->client, "stderr", report.message);
    }
}

void news_of_the_end(session *s, uint64_t hash) {
    const char *outcome = skulk_world_outcome(s->run.witness);
    int ticks = skulk_world_tick(s->run.witness);
    char digits[17];
    snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    skulk_error text = {""};
    complain(&text, "The run has ended: tick %d, outcome %s, hash %s\n", ticks,
             outcome ? outcome : "none", digits);
    news_of_reports(s);
    wire_event(&s->client, "output",
               json_pack("{ss so s{si so ss}}", "category", "console", "output",
                         json_text(text.message), "data", "ticks", ticks, "outcome",
                         json_text(outcome), "hash", digits));
    wire_event(&s->client, "exited",
               json_pack("{si}", "exitCode", s->news.faulty ? EXIT_FAULTS : EXIT_FINE));
    wire_event(&s->client, "terminated", NULL);
}
