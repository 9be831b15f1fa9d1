#include "base/record.h"
#include "random_maps.h"

#include <limits.h>
#include <string.h>

static void assert_same_bytes(const writer *a, const writer *b) {
    assert_int_equal(a->size, b->size);
    assert_memory_equal(a->bytes, b->bytes, a->size);
}

static void write_random(writer *out, const char *key, random_stream *random, int depth) {
    static const char *const KEYS[] = {NULL, NULL, "a", "", "a longer key"};
    int shift = random_below(random, 64);
    uint64_t bits = random_bits(random) >> shift;
    switch (depth == 0 ? 7 : random_below(random, depth < 4 ? 9 : 7)) {
    case 0: write_bool(out, key, bits & 1); return;
    case 1: write_integer(out, key, (int64_t)bits); return;
    case 2: write_integer(out, key, (int64_t)~bits); return;
    case 3: write_number(out, key, random_between(random, -1e9, 1e9)); return;
    case 4: write_bytes(out, key, &bits, (size_t)random_below(random, 9)); return;
    case 5: write_agent(out, key, (uint32_t)bits | 1); return;
    case 6: write_shared(out, key, shift + 1); return;
    default: break;
    }
    write_table(out, key);
    for (int left = random_below(random, 8); left > 0; left--) {
        bool keyed = random_below(random, 6) == 0;
        if (keyed) write_key(out);
        if (keyed) write_integer(out, NULL, left);
        const char *inner = keyed ? NULL : KEYS[random_below(random, COUNT_OF(KEYS))];
        write_random(out, inner, random, depth + 1);
    }
    write_end(out);
}

/* From a block of the exact size, so that a sanitizer sees any read past the end. Whatever decodes
 * must also survive a copy. */
static bool decodes(memory *owner, const uint8_t *bytes, size_t size) {
    arena pool = {.memory = owner};
    uint8_t *exact = memcpy(memory_alloc(owner, size), bytes, size);
    const value *tree = value_decode(&pool, exact, size);
    if (tree) assert_int_equal(value_count(value_copy(&pool, tree)), value_count(tree));
    if (tree) assert_non_null(value_copy(&pool, tree));
    memory_free(owner, exact);
    arena_free(&pool);
    return tree != NULL;
}

static void writes_the_documented_bytes(void **state) {
    static const uint8_t EXPECTED[] = {0x06, 0x03, 0x03, 0x85, 'a',  0,    2,    'h',  'i',
                                       0,    0x83, 'n',  0,    0xd8, 0x04, 0x0a, 0x02, 0x04,
                                       0,    0,    0,    0,    0,    0,    0xf8, 0x3f, 0x00};
    writer out = {.memory = *state};
    write_table(&out, NULL);
    write_integer(&out, NULL, -2);
    write_string(&out, "a", "hi");
    write_string(&out, "no_text", NULL);
    write_agent(&out, "nobody", 0);
    write_integer(&out, "n", 300);
    write_key(&out);
    write_bool(&out, NULL, true);
    write_number(&out, NULL, 1.5);
    write_end(&out);
    assert_int_equal(out.size, sizeof EXPECTED);
    assert_memory_equal(out.bytes, EXPECTED, sizeof EXPECTED);
}

static void extreme_values_come_back_exactly(void **state) {
    static const int64_t INTEGERS[] = {0, -1, 63, 64, -64, -65, INT64_MAX, INT64_MIN};
    static const double NUMBERS[] = {-0.0, 0.1, 5e-324, 1.7e308, -INFINITY};
    writer out = {.memory = *state};
    arena pool = {.memory = *state};
    write_table(&out, NULL);
    for (int i = 0; i < COUNT_OF(INTEGERS); i++)
        write_integer(&out, NULL, INTEGERS[i]);
    for (int i = 0; i < COUNT_OF(NUMBERS); i++)
        write_number(&out, NULL, NUMBERS[i]);
    write_bytes(&out, NULL, "a\0b", 3);
    write_end(&out);

    const value *v = value_first(value_decode(&pool, out.bytes, out.size));
    for (int i = 0; i < COUNT_OF(INTEGERS); i++, v = v->next)
        assert_true(v->type == VALUE_INTEGER && v->integer == INTEGERS[i]);
    for (int i = 0; i < COUNT_OF(NUMBERS); i++, v = v->next)
        assert_memory_equal(&v->number, &NUMBERS[i], sizeof(double));
    assert_int_equal(v->size, 3);
    assert_memory_equal(v->text, "a\0b", 4);
}

static void every_nan_is_written_alike(void **state) {
    writer one = {.memory = *state}, other = {.memory = *state};
    write_number(&one, NULL, NAN);
    write_number(&other, NULL, -nan("7"));
    assert_same_bytes(&one, &other);
}

static void a_decoded_tree_writes_the_same_bytes(void **state) {
    random_stream random = random_seeded(1, 0);
    writer first = {.memory = *state}, second = {.memory = *state};
    arena pool = {.memory = *state};
    for (int round = 0; round < 500; round++) {
        first.size = second.size = 0;
        write_random(&first, NULL, &random, 0);
        value_write(&second, NULL, value_decode(&pool, first.bytes, first.size));
        assert_same_bytes(&first, &second);
        arena_clear(&pool);
    }
}

static void too_few_or_too_many_bytes_are_refused(void **state) {
    random_stream random = random_seeded(2, 0);
    writer out = {.memory = *state};
    for (int round = 0; round < 50; round++) {
        out.size = 0;
        write_random(&out, NULL, &random, 0);
        for (size_t size = 0; size <= out.size; size++)
            assert_int_equal(decodes(*state, out.bytes, size), size == out.size);
        write_end(&out);
        assert_false(decodes(*state, out.bytes, out.size));
    }
}

static void corrupt(writer *out, random_stream *random) {
    for (int left = 1 + random_below(random, 3); left > 0; left--) {
        int at = random_below(random, (int)out->size);
        int range = random_below(random, 2) ? 256 : TAG_KEY + 1;
        out->bytes[at] = (uint8_t)random_below(random, range);
    }
}

static void corrupt_bytes_are_refused_or_give_a_sound_tree(void **state) {
    enum { ROUNDS = 10000 };
    random_stream random = random_seeded(3, 0);
    writer out = {.memory = *state};
    int accepted = 0;
    for (int round = 0; round < ROUNDS; round++) {
        out.size = 0;
        write_random(&out, NULL, &random, 0);
        corrupt(&out, &random);
        accepted += decodes(*state, out.bytes, out.size);
    }
    assert_in_range(accepted, 1, ROUNDS - 1);
}

static bool decodes_nested(memory *owner, int depth) {
    writer out = {.memory = owner};
    for (int i = 0; i < depth; i++)
        write_table(&out, NULL);
    for (int i = 0; i < depth; i++)
        write_end(&out);
    return decodes(owner, out.bytes, out.size);
}

static void nesting_has_a_limit(void **state) {
    assert_true(decodes_nested(*state, DEEPEST_DATA));
    assert_false(decodes_nested(*state, 100000));
}

/* ---- Records ---- */

typedef struct sample {
    bool flag;
    int whole, side;
    uint64_t bits;
    double number, optional;
    vec2 at;
    name label;
    uint32_t who;
    int few[3], few_count;
    ARRAY(vec2) many;
} sample;

static const char *const SIDES[] = {"left", "right", NULL};

static const field SAMPLE_FIELDS[] = {
    FIELD(sample, flag, FIELD_BOOL, .fallback = 1),
    FIELD(sample, whole, FIELD_INT, .fallback = 7),
    FIELD(sample, side, FIELD_ENUM, .words = SIDES),
    FIELD(sample, bits, FIELD_BITS),
    FIELD(sample, number, FIELD_NUMBER, .required = true, .min = -1, .max = 1),
    FIELD(sample, optional, FIELD_NUMBER, .fallback = NAN),
    FIELD(sample, at, FIELD_VEC2),
    FIELD(sample, label, FIELD_NAME),
    FIELD(sample, who, FIELD_AGENT),
    LIST_FIELD(sample, few, few_count, INT_ITEMS),
    ARRAY_FIELD(sample, many, VEC2_ITEMS),
    END_OF_FIELDS,
};

static sample full_sample(memory *owner) {
    sample full = {false,     INT_MIN, 1,          UINT64_MAX, -0.25, 90,
                   {-0.0, 3}, "gate",  UINT32_MAX, {4, 5, 6},  3,     .many = {0}};
    array_push(owner, &full.many, (vec2){1, 2});
    array_push(owner, &full.many, (vec2){3, 4});
    return full;
}

/* False also if the bytes do not decode. */
static bool read_sample(const writer *bytes, sample *out, problem *failure) {
    arena pool = {.memory = bytes->memory};
    names known = {.text.memory = bytes->memory};
    const value *tree = value_decode(&pool, bytes->bytes, bytes->size);
    bool read = tree && record_read(&(reader){bytes->memory, &known, .problem = failure}, tree,
                                    SAMPLE_FIELDS, out);
    arena_free(&pool);
    return read;
}

static void a_record_comes_back_whole(void **state) {
    sample written = full_sample(*state), read = {.flag = true};
    writer out = {.memory = *state};
    problem failure;
    record_write(&out, NULL, SAMPLE_FIELDS, &written);
    assert_true(read_sample(&out, &read, &failure));
    assert_true(!read.flag && read.whole == INT_MIN && read.side == 1 && read.bits == UINT64_MAX);
    assert_true(read.number == -0.25 && read.optional == 90 && read.who == UINT32_MAX);
    assert_true(signbit(read.at.x) && read.at.y == 3);
    assert_string_equal(read.label, "gate");
    assert_true(read.few_count == 3 && read.many.count == 2);
    assert_memory_equal(read.few, written.few, sizeof read.few);
    assert_memory_equal(read.many.items, written.many.items, 2 * sizeof(vec2));
}

static void fallbacks_are_left_out_and_put_back(void **state) {
    sample plain = {.flag = true, .whole = 7, .optional = NAN}, read = full_sample(*state);
    writer out = {.memory = *state};
    arena pool = {.memory = *state};
    problem failure;
    record_write(&out, NULL, SAMPLE_FIELDS, &plain);
    assert_int_equal(value_count(value_decode(&pool, out.bytes, out.size)), 1);
    assert_true(read_sample(&out, &read, &failure));
    assert_true(read.flag && read.whole == 7 && isnan(read.optional) && read.at.y == 0);
    assert_true(!read.label && !read.who && !read.bits && !read.few_count && !read.many.count);
}

static void a_bad_field_is_named_with_its_cause(void **state) {
    static const struct {
        const char *key;
        double number;
        const char *message;
    } CASES[] = {
        {"number", 2, "\"number\" must be from -1 to 1, not 2"},
        {"number", NAN, "\"number\" must be a finite number, not nan"},
        {"whole", 1.5, "\"whole\" must be a whole number, not 1.5"},
        {"whole", 1e10, "\"whole\" must be from -2147483648 to 2147483647, not 1e+10"},
        {"flag", 1, "\"flag\" must be true or false, not a number"},
        {"whole", 1, "\"number\" is missing"},
        {"nubmer", 0, "unknown key \"nubmer\". Did you mean \"number\"?"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        writer out = {.memory = *state};
        write_table(&out, NULL);
        write_number(&out, CASES[i].key, CASES[i].number);
        write_end(&out);
        problem failure;
        assert_false(read_sample(&out, &(sample){0}, &failure));
        assert_string_equal(failure.message, CASES[i].message);
    }
}

static void a_corrupt_record_is_refused_or_within_its_ranges(void **state) {
    enum { ROUNDS = 3000 };
    random_stream random = random_seeded(4, 0);
    sample full = full_sample(*state), read = {0};
    writer out = {.memory = *state};
    int accepted = 0;
    for (int round = 0; round < ROUNDS; round++) {
        out.size = 0;
        record_write(&out, NULL, SAMPLE_FIELDS, &full);
        corrupt(&out, &random);
        problem failure;
        if (!read_sample(&out, &read, &failure)) continue;
        accepted++;
        assert_true(fabs(read.number) <= 1 && isfinite(read.at.x) && isfinite(read.at.y));
        assert_in_range(read.side, 0, 1);
        assert_in_range(read.few_count, 0, COUNT_OF(read.few));
    }
    assert_in_range(accepted, 1, ROUNDS - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_WITH_MEMORY(writes_the_documented_bytes),
        TEST_WITH_MEMORY(extreme_values_come_back_exactly),
        TEST_WITH_MEMORY(every_nan_is_written_alike),
        TEST_WITH_MEMORY(a_decoded_tree_writes_the_same_bytes),
        TEST_WITH_MEMORY(too_few_or_too_many_bytes_are_refused),
        TEST_WITH_MEMORY(corrupt_bytes_are_refused_or_give_a_sound_tree),
        TEST_WITH_MEMORY(nesting_has_a_limit),
        TEST_WITH_MEMORY(a_record_comes_back_whole),
        TEST_WITH_MEMORY(fallbacks_are_left_out_and_put_back),
        TEST_WITH_MEMORY(a_bad_field_is_named_with_its_cause),
        TEST_WITH_MEMORY(a_corrupt_record_is_refused_or_within_its_ranges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
