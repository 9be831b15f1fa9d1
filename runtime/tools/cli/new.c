/* skulk new: copies the starter folder, and the type definitions for an editor. */
#include "skulk/tools.h"
#include "tools/cli/commands.h"
#include "tools/cli/stock_files.h"
#include "tools/os/listing.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct job {
    bool rehearsing; /* which writes nothing, and fails if anything is in the way */
    char **made;     /* the files and folders, in order, to take back after a failure */
    int count;
    skulk_error error;
} job;

static void note_made(job *work, const char *path) {
    work->made = resize(work->made, work->count + 1, sizeof *work->made);
    work->made[work->count++] = copy_text(path);
}

static bool fail(skulk_error *error, const char *path, const char *action) {
    return complain(error, "%.500s: cannot %s it: %s.", path, action, strerror(errno));
}

static bool join(char path[SKULK_PATH_ROOM], const char *folder, const char *name,
                 skulk_error *error) {
    return snprintf(path, SKULK_PATH_ROOM, "%s/%s", folder, name) < SKULK_PATH_ROOM ||
           complain(error, "%.200s...: the path is too long. Name a shorter one.", folder);
}

static bool make_folders(job *work, const char *path) {
    if (!*path || skulk_path_is_taken(path)) return true;
    char *parent = copy_text(path);
    size_t leaf = (size_t)(skulk_path_leaf(path) - path);
    parent[leaf > 0 ? leaf - 1 : 0] = '\0';
    bool ready = make_folders(work, parent);
    free(parent);
    if (!ready || skulk_path_is_taken(path)) return ready;
    if (!sys_make_folder(path)) return fail(&work->error, path, "make");
    note_made(work, path);
    return true;
}

static bool copy_file(job *work, const char *from, const char *to) {
    FILE *source = sys_open_to_read(from);
    if (!source) return fail(&work->error, from, "read");
    char *text = NULL;
    size_t size = 0;
    do {
        text = resize(text, 1, size + BUFSIZ);
        size += fread(text + size, 1, BUFSIZ, source);
    } while (!feof(source) && !ferror(source));
    bool copied = ferror(source)
                      ? fail(&work->error, from, "read")
                      : skulk_output_write((skulk_target){.path = to}, text, size, &work->error);
    if (copied) note_made(work, to);
    free(text);
    fclose(source);
    return copied;
}

static bool is_folder(const char *path) {
    return skulk_path_kind_of(path) == SKULK_PATH_FOLDER;
}

static bool copy(job *work, const char *from, const char *to) {
    skulk_error *error = &work->error;
    if (skulk_path_is_taken(to) && !(is_folder(from) && is_folder(to)))
        return complain(
            error, "%.500s: this is there already, and is never overwritten. Name another folder.",
            to);
    if (!is_folder(from)) return work->rehearsing || copy_file(work, from, to);
    if (!work->rehearsing && !make_folders(work, to)) return false;

    folder_names all = folder_names_read(from);
    bool copied = !all.fault || complain(error, "%.500s: cannot read it: %s.", from, all.fault);
    for (int i = 0; copied && i < all.count; i++) {
        char source[SKULK_PATH_ROOM], target[SKULK_PATH_ROOM];
        copied = join(source, from, all.names[i], error) && join(target, to, all.names[i], error) &&
                 copy(work, source, target);
    }
    folder_names_free(&all);
    return copied;
}

static bool copy_all(job *work, const char *folder) {
    char starter[SKULK_PATH_ROOM], types[SKULK_PATH_ROOM], own_types[SKULK_PATH_ROOM];
    return stock_find("docs/starter", starter, &work->error) &&
           stock_find("bindings/types", types, &work->error) &&
           join(own_types, folder, ".types", &work->error) && copy(work, starter, folder) &&
           copy(work, types, own_types);
}

exit_status command_new(const options *given) {
    const char *folder = given->levels[0];
    job work = {.rehearsing = true};
    bool fine = copy_all(&work, folder);
    sys_hold_interruptions(true); /* until there is all of it or none */
    work.rehearsing = false;
    fine = fine && copy_all(&work, folder);
    while (work.count-- > 0) {
        if (!fine) sys_remove(work.made[work.count]);
        free(work.made[work.count]);
    }
    free(work.made);
    sys_hold_interruptions(false);
    if (!fine) {
        fprintf(stderr, "%s\n", work.error.message);
        return EXIT_BAD_INPUT;
    }
    printf("Made %s. Its README.md says more. To play it, go there and run:\n"
           "  skulk play level.lua --scripts .\n",
           folder);
    return EXIT_FINE;
}
