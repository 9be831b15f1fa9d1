#include "import/job.h"

#include "base/os.h"

#include <stdio.h>

enum { MOST_STEPS = 1 << 29, MOST_WARNINGS = 100 };

static const char *keep_text(job *j, const char *text) {
    return text ? arena_copy(j->from->pool, text, strlen(text)) : NULL;
}

static value *keep_tree(job *j, const value *tree) {
    value *copy = ARENA_NEW(j->from->pool, value, 1);
    *copy = *tree;
    copy->name = keep_text(j, tree->name);
    copy->next = NULL;
    if (tree->type == VALUE_STRING) copy->text = arena_copy(j->from->pool, tree->text, tree->size);
    value **link = &copy->first;
    VALUE_EACH (entry, tree) {
        *link = keep_tree(j, entry);
        link = &(*link)->next;
    }
    return copy;
}

static void *borrow(void *lender, void *block, size_t old_size, size_t new_size) {
    (void)old_size;
    if (new_size > 0) return memory_resize(lender, block, new_size);
    memory_free(lender, block);
    return NULL;
}

job_ending job_try(job *j, void (*work)(void *context), void *context) {
    jmp_buf here, *outer = j->whole->escape;
    j->whole->escape = &here;
    switch (setjmp(here)) {
    case JOB_UNENDED: work(context); break;
    case JOB_REFUSED: j->whole->escape = outer; return JOB_REFUSED;
    default: j->whole->escape = outer; return JOB_STARVED;
    }
    j->whole->escape = outer;
    return JOB_UNENDED;
}

void job_end(job *j, job_ending how) {
    longjmp(*j->whole->escape, (int)how);
}

void job_abandon(job *j) {
    job_end(j, JOB_REFUSED);
}

typedef struct attempt {
    job *job;
    const value *(*work)(job *j);
    const value *tree;
} attempt;

static void make_attempt(void *context) {
    attempt *a = context;
    a->tree = keep_tree(a->job, a->work(a->job));
}

const value *job_run(level_reading *from, const value *(*work)(job *j)) {
    memory *lender = from->pool->memory, *whole = lender->whole ? lender->whole : lender;
    job j = {.from = from, .memory.allocator = {borrow, lender}, .whole = whole};
    j.pool.memory = j.names.text.memory = &j.memory;

    os_locale locale = os_enter_plain_locale();
    attempt a = {&j, work, NULL};
    bool starved = job_try(&j, make_attempt, &a) == JOB_STARVED;
    os_leave_plain_locale(locale);

    memory_release(&j.memory);
    if (starved && whole->escape) longjmp(*whole->escape, 1);
    if (starved)
        problem_set(from->problem, from->path, 0, "there is not enough memory to import it");
    return a.tree;
}

static void describe(const job *j, const value *place, problem *out, const char *format,
                     va_list arguments) {
    bool placed = place && place->file;
    problem_vset(out, placed ? place->file : j->from->path, placed ? place->line : 0, format,
                 arguments);
}

void job_refuse(job *j, const value *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(j, place, j->from->problem, format, arguments);
    va_end(arguments);
    job_abandon(j);
}

void job_warn(job *j, const value *place, const char *format, ...) {
    level_reading *from = j->from;
    if (from->warnings.count > MOST_WARNINGS) return;
    problem text;
    va_list arguments;
    va_start(arguments, format);
    describe(j, place, &text, format, arguments);
    va_end(arguments);
    if (from->warnings.count == MOST_WARNINGS)
        problem_set(&text, from->path, 0, "there are more warnings than these %d", MOST_WARNINGS);
    const char *kept = keep_text(j, text.message);
    array_push(from->pool->memory, &from->warnings, kept);
}

void job_spend(job *j, const value *place, int64_t steps) {
    j->steps += steps;
    if (j->steps > MOST_STEPS)
        job_refuse(j, place,
                   "the level's layers and shapes cover too many cells in all. Merge or remove "
                   "some of them.");
}

void job_report(job *j, skulk_finding found) {
    found.name = keep_text(j, found.name);
    found.taken = keep_text(j, found.taken);
    array_push(j->from->pool->memory, &j->from->findings, found);
}

void job_tally(job *j, skulk_finding found) {
    name key = job_format(j, "%s\n%s\n%s", found.what, found.taken ? found.taken : "", found.name);
    int index = name_map_get(&j->findings, key);
    if (index >= 0) {
        j->from->findings.items[index].count += found.count;
        return;
    }
    name_map_set(&j->memory, &j->findings, key, j->from->findings.count);
    job_report(j, found);
}

name job_format(job *j, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return names_intern(&j->names, text);
}
