#include "tactics/selector.h"

#include "base/file.h"

#include <string.h>

typedef struct selector_source {
    double radius;
    int candidates;
    const value *criteria, *params, *data;
} selector_source;

static const field SELECTOR_FIELDS[] = {
    FIELD(selector_source, radius, FIELD_NUMBER, .required = true, .min = 0, .max = 100),
    FIELD(selector_source, candidates, FIELD_INT, .min = 1, .max = MOST_CANDIDATES, .fallback = 20),
    FIELD(selector_source, criteria, FIELD_TABLE, .required = true),
    FIELD(selector_source, params, FIELD_TABLE),
    FIELD(selector_source, data, FIELD_VALUE),
    END_OF_FIELDS,
};

static const field CRITERION_FIELDS[] = {
    FIELD(criterion, name, FIELD_NAME, .required = true),
    FIELD(criterion, score, FIELD_FUNCTION),
    FIELD(criterion, curve, FIELD_CURVE, .min = 0, .max = 1),
    END_OF_FIELDS,
};

static bool read_criterion(const reader *in, const value *entry, criterion *out) {
    if (!record_read(in, entry, CRITERION_FIELDS, out)) return false;
    if (out->score) return true;
    suggestion hint = {.typed = out->name};
    for (out->test = POST_TESTS; out->test->name; out->test++) {
        if (strcmp(out->test->name, out->name) == 0)
            return out->curve.count > 0 || !out->test->needs_curve ||
                   value_fail(entry, in->problem, "\"%s\" measures metres, so it needs a curve",
                              out->name);
        suggestion_offer(&hint, out->test->name);
    }
    value_fail(entry, in->problem,
               "\"%s\" is not a stock criterion, and has no score function of its own.", out->name);
    return suggestion_append(&hint, in->problem);
}

/* Scripts' criteria keep their order, after those in C. */
static bool costs_more(const criterion *a, const criterion *b) {
    return b->test && (!a->test || a->test > b->test);
}

bool selector_compile(const definitions *scripts, const value *module, selector *out) {
    const reader *in = &scripts->in;
    selector_source source;
    if (!record_read(in, module, SELECTOR_FIELDS, &source) || !expect_list(in, source.criteria))
        return false;
    if (source.criteria->count > MOST_CRITERIA)
        return value_fail(source.criteria, in->problem, "a selector has at most %d criteria",
                          MOST_CRITERIA);
    out->id = names_intern(in->names, path_join(scripts->pool, "selectors", module->name));
    out->radius = source.radius;
    out->candidates = source.candidates;
    VALUE_EACH (entry, source.criteria) {
        criterion next = {0};
        if (!read_criterion(in, entry, &next)) return false;
        int i = out->criterion_count++;
        for (; i > 0 && costs_more(&out->criteria[i - 1], &next); i--)
            out->criteria[i] = out->criteria[i - 1];
        out->criteria[i] = next;
    }
    return true;
}

static double measure(const selector *s, const post_query *query, const criterion *how,
                      const post *candidate) {
    if (how->test) return how->test->measure(query, how, candidate);
    callback what = {how->score,          query->agent,     s->id, .seat = SEAT_QUESTION,
                     .want = WANT_NUMBER, .post = candidate};
    reply answer = query->scripts->call(query->scripts->self, &what);
    return answer.fault ? NAN : answer.number;
}

double selector_score(const selector *s, const post_query *query, const post *candidate,
                      int *veto) {
    double product = 1;
    for (int i = 0; i < s->criterion_count; i++) {
        const criterion *how = &s->criteria[i];
        double score = measure(s, query, how, candidate);
        if (how->curve.count > 0 && !isnan(score)) score = curve_at(&how->curve, score);
        if (!(score > 0)) {
            *veto = i;
            return 0;
        }
        product *= min_of(score, 1);
    }
    return product;
}
