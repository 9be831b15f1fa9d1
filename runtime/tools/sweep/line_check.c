#include "tools/sweep/line_check.h"

#include "tools/cli/program.h"
#include "tools/sweep/line.h"

#include <math.h>

typedef enum form { TEXT, TRUTH, WHOLE, NUMBER, RECORD, LIST, MAP } form;

typedef struct shape {
    const char *key;
    form form;
    const struct shape *inner; /* a record's fields, up to one with no key; or else each item */
    double least, most;
    bool nullable, optional;
} shape;

#define FIELDS(...)                                                                                \
    RECORD, .inner = (const shape[]) {                                                             \
        __VA_ARGS__, {                                                                             \
            0                                                                                      \
        }                                                                                          \
    }
#define EACH(...)                                                                                  \
    .inner = (const shape[]) {                                                                     \
        { NULL, __VA_ARGS__ }                                                                      \
    }
#define A_TEXT .form = TEXT
#define A_TEXT_OR_NULL TEXT, .nullable = true
#define A_COUNT WHOLE, .most = INT32_MAX
#define AN_AMOUNT NUMBER, .most = 1e12
#define A_COORDINATE NUMBER, .least = -1e9, .most = 1e9
#define A_STOREY WHOLE, .most = SKULK_MOST_STOREYS - 1

// clang-format off
#define A_MOMENT \
    {"tick", A_COUNT}, {"x", A_COORDINATE}, {"y", A_COORDINATE}, \
    {"z", A_COORDINATE, .optional = true}, {"storey", A_STOREY, .optional = true}, \
    {"agent", A_TEXT_OR_NULL}, {"archetype", A_TEXT_OR_NULL}

static const shape LINE = {NULL, FIELDS(
    {"format", WHOLE, .least = 1, .most = LINE_FORMAT},
    {"settings", FIELDS(
        {"level", A_TEXT}, {"bot", A_TEXT_OR_NULL}, {"difficulty", A_TEXT}, {"seconds", AN_AMOUNT},
        {"populate", LIST, EACH(FIELDS({"archetype", A_TEXT}, {"count", A_COUNT}))},
        {"set", LIST, EACH(FIELDS({"param", A_TEXT}, {"value", A_TEXT}))},
        {"scripts", LIST, EACH(A_TEXT)}, {"plugins", LIST, EACH(A_TEXT)})},
    {"version", FIELDS(
        {"release", A_TEXT}, {"level", A_TEXT}, {"scripts", A_TEXT}, {"plugins", A_TEXT})},
    {"varied", MAP, EACH(A_TEXT)},
    {"seed", WHOLE, .most = 0x1p53},
    {"status", A_TEXT},
    {"outcome", A_TEXT_OR_NULL},
    {"ticks", A_COUNT},
    {"hash", A_TEXT_OR_NULL},
    {"errors", LIST, EACH(FIELDS({"tick", A_COUNT}, {"message", A_TEXT}))},
    {"detected_after", AN_AMOUNT, .nullable = true},
    {"active_agent_hours", NUMBER, .most = 1e9},
    {"detections", LIST, EACH(FIELDS(A_MOMENT, {"by", A_TEXT_OR_NULL}))},
    {"deaths", LIST, EACH(FIELDS(A_MOMENT, {"by", A_TEXT_OR_NULL}, {"player", .form = TRUTH}))},
    {"glitches", LIST, EACH(FIELDS(
        A_MOMENT, {"kind", A_TEXT}, {"skill", A_TEXT_OR_NULL}, {"state", A_TEXT_OR_NULL},
        {"phase", A_TEXT_OR_NULL, .optional = true}))},
    {"phase_hours", MAP, EACH(NUMBER, .most = 1e9), .optional = true},
    {"fight", FIELDS(
        A_MOMENT, {"tactic", A_TEXT}, {"foes", A_COUNT}, {"kills", A_COUNT}, {"result", A_TEXT}),
        .nullable = true, .optional = true},
    {"objectives", LIST, EACH(FIELDS({"text", A_TEXT}, {"met", A_COUNT, .nullable = true})),
        .optional = true},
    {"skills", MAP, EACH(MAP, EACH(FIELDS(
        {"starts", A_COUNT}, {"seconds", AN_AMOUNT}, {"states", MAP, EACH(AN_AMOUNT)})))},
    {"route", FIELDS(
        {"tick", A_COUNT}, {"interval", A_COUNT},
        {"steps", LIST, EACH(WHOLE, .least = -1e9, .most = 1e9)},
        {"storeys", LIST, EACH(A_STOREY), .optional = true}), .nullable = true},
    {"map", FIELDS(
        {"cell", NUMBER, .least = 1e-3, .most = 1e3}, {"rows", LIST, EACH(A_TEXT)},
        {"storeys", LIST, EACH(FIELDS(
            {"name", A_TEXT_OR_NULL}, {"z", A_COORDINATE}, {"rows", LIST, EACH(A_TEXT)})),
            .optional = true}),
        .optional = true})};
// clang-format on

static bool has_form(const json_t *value, const shape *wanted) {
    double number = json_number_value(value);
    bool in_range = number >= wanted->least && number <= wanted->most;
    switch (wanted->form) {
    case TEXT: return json_is_string(value);
    case TRUTH: return json_is_boolean(value);
    case WHOLE: return json_is_number(value) && in_range && number == floor(number);
    case NUMBER: return json_is_number(value) && in_range;
    case LIST: return json_is_array(value);
    default: return json_is_object(value);
    }
}

static bool refuse(const char *key, const shape *wanted, skulk_error *error) {
    static const char *const FORMS[] = {"text",      "true or false", "a whole number", "a number",
                                        "an object", "a list",        "an object"};
    complain(error, "%s\"%s\" should be %s", wanted->key ? "" : "each item of ", key,
             FORMS[wanted->form]);
    if (wanted->most > 0) complain(error, " from %.16g to %.16g", wanted->least, wanted->most);
    return false;
}

/* Other tools write 60.0 back as 60, or 8 as 8.0, and jansson holds those unequal. */
static void respell(json_t *record, const shape *field) {
    const json_t *value = json_object_get(record, field->key);
    double number = json_number_value(value);
    if (field->form == WHOLE && json_is_real(value))
        json_object_set_new(record, field->key, json_integer((json_int_t)number));
    else if (field->form == NUMBER && json_is_integer(value))
        json_object_set_new(record, field->key, json_real(number));
}

/* `key` is that of the nearest field round the value; or NULL for the line itself. */
static bool check(json_t *value, const shape *wanted, const char *key, skulk_error *error) {
    if (!value) return wanted->optional || complain(error, "\"%s\" is missing", key);
    if (json_is_null(value) && wanted->nullable) return true;
    if (!has_form(value, wanted)) return refuse(key, wanted, error);
    if (wanted->form == RECORD) {
        for (const shape *field = wanted->inner; field->key; field++) {
            if (!check(json_object_get(value, field->key), field, field->key, error))
                return key && complain(error, " in \"%s\"", key);
            respell(value, field);
        }
        return true;
    }
    size_t index;
    const char *name;
    json_t *item;
    json_array_foreach(value, index, item) {
        if (!check(item, wanted->inner, key, error)) return false;
    }
    json_object_foreach(value, name, item) {
        if (!check(item, wanted->inner, key, error)) return false;
    }
    return true;
}

bool line_check(json_t *line, skulk_error *error) {
    double format = json_number_value(json_object_get(line, "format"));
    if (format > LINE_FORMAT)
        return complain(error,
                        "it has format %g, and this Skulk reads up to %d. Use a later release.",
                        format, LINE_FORMAT);
    if (!json_object_get(line, "format"))
        return complain(error, "it has no \"format\", so it is not from `skulk sweep`.");
    return check(line, &LINE, NULL, error) || complain(error, ". Mend the line, or delete it.");
}
