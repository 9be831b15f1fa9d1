/* The least that a game must do. It moves the player itself, and Skulk's guard does the rest.
 *
 *     cc smallest.c $(pkg-config --cflags --libs skulk) -o smallest */
#include <skulk/skulk.h>

#include <stdio.h>
#include <string.h>

static const char LEVEL[] = "return { map = '..............................', spawns = {"
                            "  { archetype = 'player', x = 0.5, y = 0.5 },"
                            "  { archetype = 'hunter', x = 28.5, y = 0.5, facing = 180 } } }";

int main(void) {
    char stock[4096];
    if (!skulk_stock_scripts(stock, sizeof stock)) return puts("no stock scripts"), 1;
    const char *folders[] = {stock};
    const skulk_extension *extensions[] = {skulk_stock_bindings()};

    skulk_world_def def = skulk_default_world_def();
    def.level = "corridor";
    def.level_text = LEVEL;
    def.script_folders = folders;
    def.script_folder_count = 1;
    def.extensions = extensions;
    def.extension_count = 1;

    skulk_world *world;
    skulk_error error;
    if (skulk_world_create(&def, &world, &error) != SKULK_OK) return puts(error.message), 1;

    skulk_pose pose = skulk_default_pose();
    pose.x = pose.y = 0.5;
    pose.velocity_x = 1.5;
    bool caught = false;
    while (!caught && pose.x < 28) {
        pose.x += pose.velocity_x / SKULK_TICKS_PER_SECOND;
        skulk_agent_set_pose(world, skulk_world_player(world), &pose);
        skulk_world_step(world);

        skulk_event event = {.size = sizeof event};
        for (int i = 0; skulk_world_event(world, i, &event); i++) {
            if (strcmp(event.kind, "bark") == 0) printf("\"%s\"\n", event.text);
            caught |= strcmp(event.kind, "spotted") == 0 &&
                      event.other.id == skulk_world_player(world).id;
        }
    }
    printf("%s after %.1f m\n", caught ? "Caught" : "Unseen", pose.x);
    skulk_world_destroy(world);
    return 0;
}
