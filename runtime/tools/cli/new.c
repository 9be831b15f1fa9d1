/* skulk new: copies the starter folder, and the type definitions for an editor. */
#include "skulk/tools.h"
#include "tools/cli/commands.h"
#include "tools/cli/stock_files.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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

static bool join(char path[PATH_MAX], const char *folder, const char *name, skulk_error *error) {
    return snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX ||
           complain(error, "%.200s...: the path is too long. Name a shorter one.", folder);
}

static bool make_folders(job *work, const char *path) {
    char part[PATH_MAX];
    if (!join(part, path, "", &work->error)) return false;
    for (char *slash = strchr(part + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(part, 0777) == 0)
            note_made(work, part);
        else if (errno != EEXIST)
            return fail(&work->error, part, "make");
        *slash = '/';
    }
    return true;
}

static bool copy_file(job *work, const char *from, const char *to, size_t size) {
    FILE *source = fopen(from, "rb");
    if (!source) return fail(&work->error, from, "read");
    char *text = resize(NULL, 1, size + 1);
    bool copied = fread(text, 1, size, source) == size
                      ? skulk_output_write((skulk_target){.path = to}, text, size, &work->error)
                      : fail(&work->error, from, "read");
    if (copied) note_made(work, to);
    free(text);
    fclose(source);
    return copied;
}

static bool is_folder(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

static bool copy(job *work, const char *from, const char *to) {
    skulk_error *error = &work->error;
    struct stat facts;
    if (stat(from, &facts) != 0) return fail(error, from, "read");
    if (skulk_path_is_taken(to) && !(S_ISDIR(facts.st_mode) && is_folder(to)))
        return complain(
            error, "%.500s: this is there already, and is never overwritten. Name another folder.",
            to);
    if (!S_ISDIR(facts.st_mode))
        return work->rehearsing || copy_file(work, from, to, (size_t)facts.st_size);
    if (!work->rehearsing && !make_folders(work, to)) return false;

    DIR *folder = opendir(from);
    if (!folder) return fail(error, from, "read");
    bool copied = true;
    for (const struct dirent *entry; copied && (entry = readdir(folder));) {
        const char *name = entry->d_name;
        char source[PATH_MAX], target[PATH_MAX];
        if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) continue;
        copied = join(source, from, name, error) && join(target, to, name, error) &&
                 copy(work, source, target);
    }
    closedir(folder);
    return copied;
}

static bool copy_all(job *work, const char *folder) {
    char starter[PATH_MAX], types[PATH_MAX], own_types[PATH_MAX];
    return stock_find("docs/starter", starter, &work->error) &&
           stock_find("bindings/types", types, &work->error) &&
           join(own_types, folder, ".types", &work->error) && copy(work, starter, folder) &&
           copy(work, types, own_types);
}

exit_status command_new(const options *given) {
    const char *folder = given->levels[0];
    job work = {.rehearsing = true};
    bool fine = copy_all(&work, folder);
    sigset_t all, before; /* Ctrl-C waits until there is all of it or none */
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    work.rehearsing = false;
    fine = fine && copy_all(&work, folder);
    while (work.count-- > 0) {
        if (!fine) remove(work.made[work.count]);
        free(work.made[work.count]);
    }
    free(work.made);
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (!fine) {
        fprintf(stderr, "%s\n", work.error.message);
        return EXIT_BAD_INPUT;
    }
    printf("Made %s. Its README.md says more. To play it, go there and run:\n"
           "  skulk play level.lua --scripts .\n",
           folder);
    return EXIT_FINE;
}
