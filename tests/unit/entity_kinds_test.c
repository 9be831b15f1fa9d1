/* Takes each row of the table of level entities through everything that goes by that table. */
#include "whole_world.h"

#include "skulk/import.h"

#include <string.h>

static const char BARE[] = "return { map = [[\n########\n#......#\n#......#\n########\n]] }\n";

typedef struct trial {
    skulk_piece_kind kind;
    const entity_kind *row;
    const char *choice; /* the first that the editor offers, or NULL */
    char folder[32], level[64], tiled[64];
    skulk_world *drafted; /* BARE, with one of the kind added at (2.5, 1.5) */
} trial;

static FILE *create(const char *path) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    return file;
}

static skulk_draft draft_of(const skulk_world *handle) {
    skulk_draft found;
    assert_true(skulk_draft_get(handle, &found));
    return found;
}

static skulk_status edit(const trial *t, skulk_edit wanted) {
    wanted.piece = (skulk_piece_id){t->kind, .index = 0};
    return skulk_draft_edit(t->drafted, &wanted);
}

static uint64_t hash_of(skulk_world *handle) {
    uint64_t hash;
    assert_int_equal(skulk_world_hash(handle, &hash), SKULK_OK);
    return hash;
}

static skulk_world_def stock_def(void) {
    static const char *const FOLDERS[] = {"scripts"};
    static const skulk_extension *bindings;
    bindings = skulk_stock_bindings();
    skulk_world_def def = skulk_default_world_def();
    def.script_folders = FOLDERS;
    def.extensions = &bindings;
    def.script_folder_count = def.extension_count = 1;
    def.importer = skulk_standard_importer();
    return def;
}

static int set_up(void **state) {
    const entity_kind *row = *state;
    trial *t = *state = calloc(1, sizeof *t);
    *t = (trial){(skulk_piece_kind)(row - ENTITY_KINDS), row, .folder = "/tmp/skulk-XXXXXX"};
    assert_non_null(mkdtemp(t->folder));
    snprintf(t->level, sizeof t->level, "%s/yard.lua", t->folder);
    snprintf(t->tiled, sizeof t->tiled, "%s/drawn.tmx", t->folder);
    FILE *file = create(t->level);
    fputs(BARE, file);
    assert_int_equal(fclose(file), 0);
    t->drafted = whole_world_from(t->level, NULL);
    assert_int_equal(skulk_draft_open(t->drafted), SKULK_OK);
    t->choice = skulk_world_choice(t->drafted, t->kind, 0);
    skulk_edit added = {SKULK_EDIT_ADD, .adds = t->kind, .at = {2.5, 1.5}, .from = {4, 3},
                        .text = t->choice};
    if (skulk_piece_describe(t->kind).joins) {
        added.from = added.at;
        added.at = (skulk_point){4.5, 2.5};
    }
    if (edit(t, added) != SKULK_OK) fail_msg("%s", skulk_world_error(t->drafted));
    return 0;
}

static int tear_down(void **state) {
    trial *t = *state;
    skulk_world_destroy(t->drafted);
    remove(t->level);
    remove(t->tiled);
    int failed = rmdir(t->folder);
    free(t);
    return failed;
}

static void assert_has_one(const trial *t, const skulk_world *handle, skulk_point at) {
    skulk_draft now = draft_of(handle);
    assert_int_equal(now.count, 1);
    assert_int_equal(now.pieces->id.kind, t->kind);
    assert_true(now.pieces->at.x == at.x && now.pieces->at.y == at.y);
    if (t->choice) assert_string_equal(now.pieces->title, t->choice);
}

static void check_state(const trial *t) {
    const char *text = draft_of(t->drafted).text;
    skulk_world *read = whole_world(text), *reloaded = whole_world(BARE), *restored;
    assert_true(hash_of(read) != hash_of(reloaded));
    assert_int_equal(skulk_world_set_level(reloaded, "level.lua", text), SKULK_OK);
    assert_true(hash_of(read) == hash_of(reloaded));

    const void *save;
    size_t size;
    skulk_world_def def = stock_def();
    assert_int_equal(skulk_world_save(read, &save, &size), SKULK_OK);
    assert_int_equal(skulk_world_restore(&def, save, size, &restored, NULL), SKULK_OK);
    assert_true(hash_of(read) == hash_of(restored));

    skulk_drawing drawing;
    skulk_frame frame = {t->row->layer, .max = {8, 4}};
    assert_int_equal(skulk_world_draw_frame(restored, &frame, &drawing), SKULK_OK);
    if (t->row->layer) {
        assert_int_equal(drawing.count, 1);
        assert_int_equal(drawing.shapes->style, t->row->style);
        assert_true(drawing.shapes->points->x == 2.5 && drawing.shapes->points->y == 1.5);
    }
    skulk_world_destroy(read);
    skulk_world_destroy(reloaded);
    skulk_world_destroy(restored);
}

/* Opening a draft of an imported level converts it to text, and runs that. */
static void check_import(const trial *t) {
    FILE *file = create(t->tiled);
    fprintf(file,
            "<map orientation='orthogonal' width='8' height='4' tilewidth='10' tileheight='10'>"
            "<objectgroup name='a'><object id='1' type='%s' x='25' y='15' %s>",
            t->row->imported_as ? t->row->imported_as : t->row->word,
            t->kind == SKULK_PIECE_GROUP ? "width='10' height='10'" : "");
    if (t->choice)
        fprintf(file, "<properties><property name='%s' value='%s'/></properties>",
                t->row->choices->key, t->choice);
    if (skulk_piece_describe(t->kind).joins) fputs("<polyline points='0,0 20,10'/>", file);
    fputs("</object></objectgroup></map>", file);
    assert_int_equal(fclose(file), 0);
    skulk_world *imported;
    skulk_world_def def = stock_def();
    def.level = t->tiled;
    assert_int_equal(skulk_world_create(&def, &imported, NULL), SKULK_OK);
    assert_int_equal(skulk_draft_open(imported), SKULK_OK);
    assert_has_one(t, imported, (skulk_point){2.5, 1.5});
    skulk_world_destroy(imported);
}

static void assert_refused(const trial *t, skulk_edit wanted, const char *words) {
    assert_int_equal(edit(t, wanted), SKULK_BAD_ARGUMENT);
    if (!strstr(skulk_world_error(t->drafted), words))
        fail_msg("%s", skulk_world_error(t->drafted));
}

static void check_mistakes(const trial *t) {
    assert_refused(t, (skulk_edit){SKULK_EDIT_SET, .text = "zork = 1"}, "unknown key \"zork\"");
    if (t->kind != SKULK_PIECE_GROUP)
        assert_refused(t, (skulk_edit){SKULK_EDIT_MOVE, .at = {50, 1}}, "the map");
    for (int i = 0; i < MOST_CHOICES && t->row->choices[i].key; i++) {
        char line[64];
        snprintf(line, sizeof line, "%s = zork", t->row->choices[i].key);
        assert_refused(t, (skulk_edit){SKULK_EDIT_SET, .text = line}, "zork");
    }
}

static void check_edits(const trial *t) {
    skulk_piece_type type = skulk_piece_describe(t->kind);
    assert_true(*type.word && *type.hint);
    assert_int_equal(edit(t, (skulk_edit){SKULK_EDIT_TURN, .facing = 90}) == SKULK_OK, type.turns);
    skulk_edit into_wall = {SKULK_EDIT_MOVE, .at = {0.5, 0.5}}, move = into_wall;
    if (type.joins) {
        assert_refused(t, into_wall, "is in a wall");
        move.at = (skulk_point){1.5, 1.5};
    }
    assert_int_equal(edit(t, move), SKULK_OK);
    assert_has_one(t, t->drafted, move.at);
    skulk_report said = {.size = sizeof said};
    if (t->row->access) {
        assert_true(skulk_world_report(t->drafted, 0, &said));
        assert_non_null(strstr(said.message, "is in a wall"));
    }
    assert_int_equal(edit(t, (skulk_edit){.action = SKULK_EDIT_DELETE}), SKULK_OK);
    assert_int_equal(draft_of(t->drafted).count, 0);
}

/* Typing again what a field shows changes nothing. */
static void check_fields(const trial *t) {
    const skulk_draft_field *fields;
    int count = 1;
    uint64_t before = hash_of(t->drafted);
    for (int i = 0; i < count; i++) {
        char line[256];
        skulk_piece_id id = {t->kind, .index = 0};
        assert_int_equal(skulk_draft_fields(t->drafted, id, &fields, &count), SKULK_OK);
        assert_true(count > 0);
        if (!fields[i].text) continue;
        snprintf(line, sizeof line, "%s = %s", fields[i].path, fields[i].text);
        assert_int_equal(edit(t, (skulk_edit){SKULK_EDIT_SET, .text = line}), SKULK_OK);
    }
    assert_true(hash_of(t->drafted) == before);
}

static void goes_everywhere(void **state) {
    const trial *t = *state;
    assert_has_one(t, t->drafted, (skulk_point){2.5, 1.5});
    check_state(t);
    if (!skulk_piece_describe(t->kind).joins) check_import(t);
    check_fields(t);
    check_mistakes(t);
    check_edits(t);
}

int main(void) {
    struct CMUnitTest tests[SKULK_MOST_PIECE_KINDS] = {{0}}, *next = tests;
    EACH_ENTITY_KIND (kind)
        *next++ = (struct CMUnitTest){kind->key, goes_everywhere, set_up, tear_down, (void *)kind};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
