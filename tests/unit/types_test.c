/* Scripts cannot list a handle's methods, so this checks from inside that the editor knows them
 * all. tests/scenarios/types_spec.lua checks the other direction. */
#include "api/api.h"

#include <glob.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

static int open_world(void **state) {
    const char *folder = "scripts";
    const skulk_extension *stock = skulk_stock_bindings();
    skulk_world_def def = skulk_default_world_def();
    def.script_folders = &folder;
    def.script_folder_count = 1;
    def.extensions = &stock;
    def.extension_count = 1;
    skulk_world *handle = NULL;
    skulk_error error;
    if (skulk_world_create_empty(&def, &handle, &error) != SKULK_OK) fail_msg("%s", error.message);
    *state = handle;
    return 0;
}

static int close_world(void **state) {
    skulk_world_destroy(*state);
    return 0;
}

static bool file_declares(const char *path, const char *owner, const char *member) {
    char wanted[256], line[1024];
    snprintf(wanted, sizeof wanted, "function %s%s(", owner, member);
    FILE *file = fopen(path, "r");
    if (!file) return false;
    bool found = false;
    while (!found && fgets(line, sizeof line, file))
        found = strncmp(line, wanted, strlen(wanted)) == 0;
    fclose(file);
    return found;
}

static bool is_declared(const char *owner, const char *member) {
    glob_t files;
    assert_int_equal(glob("bindings/types/*.lua", 0, NULL, &files), 0);
    bool found = false;
    for (size_t i = 0; !found && i < files.gl_pathc; i++)
        found = file_declares(files.gl_pathv[i], owner, member);
    globfree(&files);
    return found;
}

static void expect_declared(const skulk_world *handle, fixture table, const char *owner) {
    const scripts *s = handle->sim->scripts;
    int registered = 0, missing = 0;
    scripts_push_fixture(s, table);
    for (lua_pushnil(s->L); lua_next(s->L, -2); lua_pop(s->L, 1)) {
        const char *member = lua_tostring(s->L, -2);
        registered++;
        if (is_declared(owner, member)) continue;
        print_error("bindings/types does not declare %s%s\n", owner, member);
        missing++;
    }
    lua_pop(s->L, 1);
    assert_int_not_equal(registered, 0);
    assert_int_equal(missing, 0);
}

static void every_agent_method_is_declared(void **state) {
    expect_declared(*state, FIXTURE_AGENT_METHODS, "Agent:");
}

static void every_level_method_is_declared(void **state) {
    expect_declared(*state, FIXTURE_LEVEL_METHODS, "Level:");
}

static void every_function_is_declared(void **state) {
    expect_declared(*state, FIXTURE_FUNCTIONS, "skulk.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_agent_method_is_declared),
        cmocka_unit_test(every_level_method_is_declared),
        cmocka_unit_test(every_function_is_declared),
    };
    return cmocka_run_group_tests(tests, open_world, close_world);
}
