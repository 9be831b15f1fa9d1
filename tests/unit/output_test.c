/* The one writer, and what the viewer's keys write through it. */
#include "whole_world.h"

#include "base/file.h"
#include "base/random.h"

#include <fcntl.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

typedef struct desk {
    char folder[32];
    skulk_world *world;
    skulk_error error;
    memory memory;
    arena pool;
} desk;

static int set_up(void **state) {
    desk *d = *state = calloc(1, sizeof *d);
    d->pool.memory = &d->memory;
    snprintf(d->folder, sizeof d->folder, "/tmp/skulk-XXXXXX");
    return !mkdtemp(d->folder);
}

/* Hidden files are not listed, so any draft that was left behind fails the test. */
static int tear_down(void **state) {
    desk *d = *state;
    skulk_world_destroy(d->world);
    for (const char *leaf = folder_list(&d->pool, d->folder, &d->error); *leaf;
         leaf += strlen(leaf) + 1)
        remove(path_join(&d->pool, d->folder, leaf));
    int failed = rmdir(d->folder);
    memory_release(&d->memory);
    free(d);
    return failed;
}

static const char *at(desk *d, const char *leaf) {
    return path_join(&d->pool, d->folder, leaf);
}

static void put(desk *d, const char *leaf, const char *text) {
    FILE *file = fopen(at(d, leaf), "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static const char *contents(desk *d, const char *leaf) {
    size_t size;
    const char *text = file_read(&d->pool, at(d, leaf), 1 << 20, &size, &(problem){""});
    return text ? text : "(no such file)";
}

static bool write_note(desk *d, const char *leaf, const char *text) {
    skulk_target target = {at(d, leaf), "a note", .signature = "N"};
    return skulk_output_write(target, text, strlen(text), &d->error);
}

static void assert_says(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("\"%s\" is not in:\n%s", part, text);
}

/* ---- The writer ---- */

static const char *random_note(desk *d, random_stream *random) {
    int size = 1 + random_below(random, 9000);
    char *text = arena_alloc(&d->pool, (size_t)size + 1);
    memset(text, 'a' + random_below(random, 26), (size_t)size);
    text[0] = 'N';
    return text;
}

static void a_write_is_whole_or_nothing_with_any_room_and_any_links(void **state) {
    desk *d = *state;
    random_stream random = random_seeded(1, 0);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    put(d, "single", "N");
    put(d, "double", "N");
    assert_int_equal(link(at(d, "double"), at(d, "twin")), 0);
    for (int i = 0; i < 80; i++) {
        const char *leaf = i % 2 ? "single" : "double", *text = random_note(d, &random);
        const char *before = contents(d, leaf);
        struct rlimit room = {(rlim_t)random_below(&random, 9000), usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &room);
        bool written = write_note(d, leaf, text);
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_int_equal(written, strlen(text) <= room.rlim_cur);
        assert_string_equal(contents(d, leaf), written ? text : before);
        assert_string_equal(contents(d, "twin"), contents(d, "double"));
    }
}

static void a_file_keeps_its_owner_and_mode(void **state) {
    desk *d = *state;
    struct stat before, after;
    put(d, "a", "N1");
    if (geteuid() == 0) assert_int_equal(chown(at(d, "a"), 4321, 1234), 0);
    chmod(at(d, "a"), 0762);
    stat(at(d, "a"), &before);
    assert_true(write_note(d, "a", "N2"));
    stat(at(d, "a"), &after);
    assert_int_equal(after.st_mode, before.st_mode);
    assert_int_equal(after.st_uid, before.st_uid);
    assert_int_equal(after.st_gid, before.st_gid);
}

static void a_file_with_no_signature_is_replaced_only_as_it_was_read(void **state) {
    desk *d = *state;
    put(d, "a", "mine");
    assert_false(skulk_output_write((skulk_target){.path = at(d, "a")}, "x", 1, &d->error));
    skulk_target target = {at(d, "a"), .stamp = file_stamp(at(d, "a"))};
    put(d, "a", "more");
    assert_false(skulk_output_write(target, "x", 1, &d->error));
    assert_string_equal(contents(d, "a"), "more");
    target.stamp = file_stamp(target.path);
    assert_true(skulk_output_write(target, "x", 1, &d->error));
    assert_string_equal(contents(d, "a"), "x");
}

static void the_longest_name_can_be_written_and_a_loop_of_links_cannot(void **state) {
    desk *d = *state;
    char leaf[256] = "";
    memset(leaf, 'x', sizeof leaf - 1);
    assert_true(write_note(d, leaf, "N1") && write_note(d, leaf, "N2"));
    assert_string_equal(contents(d, leaf), "N2");
    assert_int_equal(symlink("loop", at(d, "loop")), 0);
    assert_false(write_note(d, "loop", "N"));
    assert_false(write_note(d, "missing/a", "N"));
}

static void a_pipe_with_no_reader_neither_kills_nor_hangs(void **state) {
    desk *d = *state;
    assert_int_equal(mkfifo(at(d, "pipe"), 0600), 0);
    int far_end = open(at(d, "pipe"), O_RDONLY | O_NONBLOCK);
    skulk_output file;
    assert_true(
        skulk_output_begin(&file, (skulk_target){.path = at(d, "pipe")}, "N", 1, &d->error));
    close(far_end);
    assert_false(skulk_output_append(&file, "more", 4, &d->error));
    assert_true(skulk_output_close(&file, &d->error));
    assert_false(write_note(d, "pipe", "N"));
    assert_says(d->error.message, "nothing is reading");
}

static void a_file_never_takes_the_place_of_a_closed_standard_stream(void **state) {
    desk *d = *state;
    int kept = dup(STDIN_FILENO);
    close(STDIN_FILENO);
    skulk_output file;
    bool begun = skulk_output_begin(&file, (skulk_target){.path = at(d, "a")}, "N", 1, &d->error);
    assert_true(begun && file.descriptor > STDERR_FILENO);
    assert_true(skulk_output_close(&file, &d->error));
    dup2(kept, STDIN_FILENO);
    close(kept);
}

/* ---- A world's files ---- */

static skulk_world *open_world(desk *d) {
    skulk_world_destroy(d->world);
    skulk_world_def def = skulk_default_world_def();
    def.level = "level.lua";
    def.level_text = "return { map = '...' }";
    def.script_folders = (const char *[]){"scripts", d->folder};
    def.script_folder_count = 2;
    def.extensions = (const skulk_extension *[]){skulk_stock_bindings()};
    def.extension_count = 1;
    def.history_limit = SKULK_USUAL_HISTORY;
    assert_int_equal(skulk_world_create(&def, &d->world, NULL), SKULK_OK);
    return d->world;
}

static void a_save_replaces_only_a_save_and_made_up_names_replace_nothing(void **state) {
    desk *d = *state;
    skulk_world *handle = open_world(d);
    assert_int_equal(skulk_world_save_file(handle, at(d, "a.save")), SKULK_OK);
    assert_int_equal(skulk_world_save_file(handle, at(d, "a.save")), SKULK_OK);
    assert_int_equal(skulk_world_write_recording(handle, at(d, "a.rec")), SKULK_OK);
    assert_int_equal(skulk_world_save_file(handle, at(d, "a.rec")), SKULK_BAD_FILE);
    assert_int_equal(skulk_world_write_recording(handle, at(d, "a.rec")), SKULK_BAD_FILE);
    assert_int_equal(skulk_world_record_new(handle, at(d, "a.rec")), SKULK_BAD_FILE);

    skulk_agent nobody = {0};
    assert_int_equal(skulk_world_write_scenario(handle, at(d, "a"), nobody), SKULK_BAD_FILE);
    assert_false(skulk_path_is_taken(at(d, "a_spec.lua")));
    put(d, "b_spec.lua", "-- mine");
    assert_int_equal(skulk_world_write_scenario(handle, at(d, "b"), nobody), SKULK_BAD_FILE);
    assert_false(skulk_path_is_taken(at(d, "b.save")));
    assert_string_equal(contents(d, "b_spec.lua"), "-- mine");
}

static void tune(desk *d, const char *param, const char *text) {
    assert_int_equal(skulk_world_tune(d->world, "hunter", param, text), SKULK_OK);
}

/* Gives how many were left as the file had them, or -1 on failure. */
static int write_tuning(desk *d) {
    const char *path;
    int kept;
    return skulk_world_write_tuning(d->world, &path, &kept) == SKULK_OK ? kept : -1;
}

static void tuning_changes_only_the_tuned_values_of_the_file_on_disk(void **state) {
    desk *d = *state;
    open_world(d);
    put(d, "tuning.lua",
        "\xEF\xBB\xBF-- one\r\nlocal LONG = 9\r\nreturn {\r\n  hunter = {\r\n"
        "    patrol = { speed = 2 }, -- two\r\n"
        "    investigate = { look_time = LONG },\r\n  },\r\n}\r\n");
    tune(d, "patrol.speed", "1.25");
    tune(d, "investigate.look_time", "9.0");
    assert_int_equal(write_tuning(d), 0);
    assert_string_equal(contents(d, "tuning.lua"),
                        "\xEF\xBB\xBF-- one\r\nlocal LONG = 9\r\nreturn {\r\n  hunter = {\r\n"
                        "    patrol = { speed = 1.25 }, -- two\r\n"
                        "    investigate = { look_time = LONG },\r\n  },\r\n}\r\n");
}

static void tuning_fills_a_file_that_is_missing_or_has_only_comments(void **state) {
    desk *d = *state;
    open_world(d);
    tune(d, "patrol.speed", "1.25");
    tune(d, "investigate.look_time", "7");
    for (int i = 0; i < 2; i++) {
        if (i > 0) put(d, "tuning.lua", "-- to do");
        assert_int_equal(write_tuning(d), 0);
        assert_says(contents(d, "tuning.lua"), i > 0 ? "-- to do\n" : "---@type");
        assert_says(contents(d, "tuning.lua"), "speed = 1.25");
        assert_says(contents(d, "tuning.lua"), "look_time = 7");
        assert_int_equal(skulk_world_reload(d->world, NULL), SKULK_OK);
    }
}

static void the_later_of_a_slider_and_a_hand_edit_stays(void **state) {
    desk *d = *state;
    const char *by_hand = "return { hunter = { patrol = { speed = 2 } } }";
    open_world(d);
    tune(d, "patrol.speed", "1.25");
    put(d, "tuning.lua", by_hand);
    for (int i = 0; i < 2; i++)
        assert_int_equal(write_tuning(d), 1);
    assert_string_equal(contents(d, "tuning.lua"), by_hand);
    tune(d, "patrol.speed", "1.5");
    assert_int_equal(write_tuning(d), 0);
    assert_says(contents(d, "tuning.lua"), "speed = 1.5");
    put(d, "tuning.lua", by_hand);
    assert_int_equal(write_tuning(d), 1);
    assert_string_equal(contents(d, "tuning.lua"), by_hand);
}

static void tuning_is_written_from_the_past_too(void **state) {
    desk *d = *state;
    open_world(d);
    for (int i = 0; i < 10; i++)
        assert_int_equal(skulk_world_step(d->world), SKULK_OK);
    tune(d, "patrol.speed", "1.25");
    assert_int_equal(skulk_world_seek(d->world, 3), SKULK_OK);
    assert_int_equal(write_tuning(d), 0);
    assert_says(contents(d, "tuning.lua"), "speed = 1.25");
}

static double patrol_speed(desk *d) {
    skulk_param found = {.size = sizeof found};
    skulk_agent hunter = skulk_world_find_agent(d->world, "h");
    for (int i = 0; skulk_agent_param(d->world, hunter, "patrol", i, &found); i++)
        if (strcmp(found.name, "speed") == 0) return found.value;
    return 0;
}

static void an_edit_after_a_slider_reaches_the_world(void **state) {
    desk *d = *state;
    open_world(d);
    skulk_spawn_def def = skulk_default_spawn_def();
    def.archetype = "hunter";
    def.name = "h";
    def.x = def.y = 0.5;
    assert_int_equal(skulk_world_spawn(d->world, &def, NULL), SKULK_OK);
    tune(d, "patrol.speed", "4");
    assert_int_equal(write_tuning(d), 0);
    assert_int_equal(skulk_world_reload(d->world, NULL), SKULK_OK);
    assert_true(patrol_speed(d) == 4);
    put(d, "tuning.lua", "return { hunter = { patrol = { speed = 0.5 } } }");
    assert_int_equal(skulk_world_reload(d->world, NULL), SKULK_OK);
    assert_true(patrol_speed(d) == 0.5);
}

static void tuning_leaves_a_file_that_it_cannot_edit(void **state) {
    desk *d = *state;
    static const char *const FILES[][2] = {
        {"return { hunter = {", "tuning.lua:1:"},
        {"local both = {}\nreturn { hunter = both, runner = both }", "speed = 1.25"},
        {"local all = {}\nall.hunter = {}\nreturn all", "speed = 1.25"},
    };
    open_world(d);
    for (int i = 0; i < COUNT_OF(FILES); i++) {
        put(d, "tuning.lua", FILES[i][0]);
        tune(d, "patrol.speed", "1.25");
        assert_int_equal(write_tuning(d), -1);
        assert_says(skulk_world_error(d->world), FILES[i][1]);
        assert_string_equal(contents(d, "tuning.lua"), FILES[i][0]);
    }
}

static void the_editor_keeps_its_edits_while_the_level_is_read_only(void **state) {
    desk *d = *state;
    const char *text = "return { map = [[\n...\n]] }";
    put(d, "a.lua", text);
    assert_int_equal(link(at(d, "a.lua"), at(d, "twin.lua")), 0);
    d->world = whole_world_from(at(d, "a.lua"), NULL);
    assert_int_equal(skulk_draft_open(d->world), SKULK_OK);
    skulk_edit paint = {SKULK_EDIT_PAINT, .symbol = '#'}, save = {.action = SKULK_EDIT_SAVE};
    assert_int_equal(skulk_draft_edit(d->world, &paint), SKULK_OK);
    chmod(at(d, "a.lua"), 0444);
    assert_int_not_equal(skulk_draft_edit(d->world, &save), SKULK_OK);
    assert_string_equal(contents(d, "a.lua"), text);
    chmod(at(d, "a.lua"), 0644);
    assert_int_equal(skulk_draft_edit(d->world, &save), SKULK_OK);
    assert_says(contents(d, "twin.lua"), "#..");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_write_is_whole_or_nothing_with_any_room_and_any_links),
        TEST(a_file_keeps_its_owner_and_mode),
        TEST(a_file_with_no_signature_is_replaced_only_as_it_was_read),
        TEST(the_longest_name_can_be_written_and_a_loop_of_links_cannot),
        TEST(a_pipe_with_no_reader_neither_kills_nor_hangs),
        TEST(a_file_never_takes_the_place_of_a_closed_standard_stream),
        TEST(a_save_replaces_only_a_save_and_made_up_names_replace_nothing),
        TEST(tuning_changes_only_the_tuned_values_of_the_file_on_disk),
        TEST(tuning_fills_a_file_that_is_missing_or_has_only_comments),
        TEST(the_later_of_a_slider_and_a_hand_edit_stays),
        TEST(tuning_is_written_from_the_past_too),
        TEST(an_edit_after_a_slider_reaches_the_world),
        TEST(tuning_leaves_a_file_that_it_cannot_edit),
        TEST(the_editor_keeps_its_edits_while_the_level_is_read_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
