#include "tactics/selector.h"

#include "base/file.h"

#include <string.h>

/* After this much on the lazy criteria of one question, the best post that has passed them wins. */
enum { MOST_LAZY_WORK = 100000 };

typedef struct selector_source {
    selector read;
    const value *criteria, *params, *data;
} selector_source;

static const char *const KIND_WORDS[] = {"open", "cover", "any", "follow", "fan", NULL};

static const field SELECTOR_FIELDS[] = {
    FIELD_AS("posts", selector_source, read.posts, FIELD_ENUM, .words = KIND_WORDS),
    FIELD_AS("radius", selector_source, read.radius, FIELD_NUMBER, .required = true, .min = 0,
             .max = 100),
    FIELD_AS("inner", selector_source, read.inner, FIELD_NUMBER, .min = 0, .max = 100),
    FIELD_AS("arc", selector_source, read.arc, FIELD_NUMBER, .min = 0, .max = 360, .fallback = 360),
    FIELD_AS("rays", selector_source, read.rays, FIELD_INT, .min = 1, .max = 360, .fallback = 80),
    FIELD_AS("candidates", selector_source, read.candidates, FIELD_INT, .min = 1,
             .max = MOST_CANDIDATES, .fallback = 20),
    FIELD(selector_source, criteria, FIELD_TABLE, .required = true),
    FIELD(selector_source, params, FIELD_TABLE),
    FIELD(selector_source, data, FIELD_VALUE),
    END_OF_FIELDS,
};

typedef struct criterion_source {
    criterion read;
    const value *costs;
} criterion_source;

static const field CRITERION_FIELDS[] = {
    FIELD_AS("name", criterion_source, read.name, FIELD_NAME, .required = true),
    FIELD_AS("score", criterion_source, read.score, FIELD_FUNCTION),
    FIELD_AS("curve", criterion_source, read.curve, FIELD_CURVE, .min = 0, .max = 1),
    FIELD_AS("lazy", criterion_source, read.lazy, FIELD_BOOL),
    FIELD(criterion_source, costs, FIELD_TABLE),
    END_OF_FIELDS,
};

/* The stock tests, and then the extensions'. NULL past the last. */
static const post_test *test_numbered(const definitions *scripts, int number) {
    const post_test *stock = POST_TESTS;
    for (; stock->name && number > 0; number--)
        stock++;
    if (stock->name) return stock;
    return number < scripts->added_test_count ? &scripts->added_tests[number] : NULL;
}

static bool find_test(const definitions *scripts, const value *entry, criterion *out) {
    problem *why = scripts->in.problem;
    for (out->rank = 0; (out->test = test_numbered(scripts, out->rank)); out->rank++) {
        if (strcmp(out->test->name, out->name) == 0)
            return out->curve.count > 0 || !out->test->unit ||
                   value_fail(entry, why, "\"%s\" measures %s, so it needs a curve", out->name,
                              out->test->unit);
    }
    suggestion hint = {.typed = out->name};
    for (int rank = 0; rank < out->rank; rank++)
        suggestion_offer(&hint, test_numbered(scripts, rank)->name);
    out->test = POST_TESTS;
    value_fail(entry, why, "\"%s\" is not a stock criterion, and has no score function of its own.",
               out->name);
    return scripts->lenient || suggestion_append(&hint, why);
}

static bool is_dear(const criterion *how) {
    return how->test && how->test->dear;
}

static bool read_criterion(const definitions *scripts, const value *entry, criterion *out) {
    const reader *in = &scripts->in;
    criterion_source source = {0};
    if (!record_read(in, entry, CRITERION_FIELDS, &source)) return false;
    *out = source.read;
    if (!out->score && !find_test(scripts, entry, out)) return false;
    out->lazy |= is_dear(out);
    if (!is_dear(out))
        return !source.costs ||
               value_fail(source.costs, in->problem, "only \"path_cost\" takes costs");
    path_costs *costs = ARENA_NEW(scripts->pool, path_costs, 1);
    out->costs = costs;
    return record_read(in, source.costs, PATH_COSTS_FIELDS, costs);
}

/* Scripts' criteria keep their order, after those in C. A dear test comes after them all. */
static bool costs_more(const criterion *a, const criterion *b) {
    if (is_dear(a) != is_dear(b)) return is_dear(a);
    return b->test && (!a->test || a->rank > b->rank);
}

bool selector_compile(const definitions *scripts, const value *module, selector *out) {
    const reader *in = &scripts->in;
    selector_source source = {0};
    if (!record_read(in, module, SELECTOR_FIELDS, &source) || !expect_list(in, source.criteria))
        return false;
    if (source.criteria->count > MOST_CRITERIA)
        return value_fail(source.criteria, in->problem, "a selector has at most %d criteria",
                          MOST_CRITERIA);
    *out = source.read;
    out->id = names_intern(in->names, path_join(scripts->pool, "selectors", module->name));
    VALUE_EACH (entry, source.criteria) {
        criterion next = {0};
        if (!read_criterion(scripts, entry, &next)) return false;
        out->wants_protection |= next.test && next.test->protective;
        int i = out->criterion_count++;
        for (; i > 0 && costs_more(&out->criteria[i - 1], &next); i--)
            out->criteria[i] = out->criteria[i - 1];
        out->criteria[i] = next;
    }
    return true;
}

static double measure(const selector *s, const post_query *query, const criterion *how,
                      const post *spot) {
    if (how->test) return how->test->measure(query, how, spot);
    const callbacks *scripts = query->tools->scripts;
    callback what = {how->score,          query->agent, s->id, .seat = SEAT_QUESTION,
                     .want = WANT_NUMBER, .post = spot};
    reply answer = scripts->call(scripts->self, &what);
    return answer.fault ? NAN : answer.number;
}

static void apply_criteria(const selector *s, const post_query *query, bool lazy, candidate *c) {
    for (const criterion *how = s->criteria; how < s->criteria + s->criterion_count; how++) {
        if (how->lazy != lazy) continue;
        double score = measure(s, query, how, &c->post);
        if (how->curve.count > 0 && !isnan(score)) score = curve_at(&how->curve, score);
        score = score > 0 ? min_of(score, 1) : 0;
        c->score *= score;
        c->marks[how - s->criteria] = (uint8_t)(100 * score + 1.5);
        if (c->score > 0) continue;
        c->veto = how->name;
        return;
    }
}

/* Vetoes it in the name of the criterion that there is no work left for. */
static void pass_over(const selector *s, candidate *c) {
    c->score = 0;
    for (int i = 0; i < s->criterion_count; i++)
        if (s->criteria[i].lazy) c->veto = s->criteria[i].name;
}

/* A criterion can only lower a score. So the leader takes the lazy ones, until it is one that has
 * taken them already. */
const candidate *selector_rank(const selector *s, const post_query *query, shortlist *list) {
    for (int i = 0; i < list->count; i++) {
        list->items[i].score = 1;
        apply_criteria(s, query, false, &list->items[i]);
    }
    bool tested[MOST_CANDIDATES] = {false};
    const world *w = query->tools->scene->world;
    int64_t limit = w->work + MOST_LAZY_WORK;
    for (;;) {
        int leader = 0;
        for (int i = 1; i < list->count; i++)
            if (list->items[i].score > list->items[leader].score) leader = i;
        if (list->count == 0 || list->items[leader].veto) return NULL;
        if (tested[leader]) return &list->items[leader];
        if (w->work < limit)
            apply_criteria(s, query, true, &list->items[leader]);
        else
            pass_over(s, &list->items[leader]);
        tested[leader] = true;
    }
}
