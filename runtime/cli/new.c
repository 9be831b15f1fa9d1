/* skulk new: copies the starter folder, and the type definitions for an editor. */
#include "cli/commands.h"
#include "cli/stock_files.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

/* A rehearsal writes nothing, and fails if anything is in the way. */
typedef enum pass { REHEARSAL, WRITING } pass;

static bool fail(skulk_error *error, const char *path, const char *action) {
    return complain(error, "%.500s: cannot %s it: %s.", path, action, strerror(errno));
}

static bool join(char path[PATH_MAX], const char *folder, const char *name, skulk_error *error) {
    return snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX ||
           complain(error, "%.200s...: the path is too long. Name a shorter one.", folder);
}

static bool make_folders(const char *path, skulk_error *error) {
    char part[PATH_MAX];
    if (!join(part, path, "", error)) return false;
    for (char *slash = strchr(part + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(part, 0777) != 0 && errno != EEXIST) return fail(error, part, "make");
        *slash = '/';
    }
    return true;
}

static bool copy_file(const char *from, const char *to, skulk_error *error) {
    FILE *source = fopen(from, "rb");
    if (!source) return fail(error, from, "read");
    FILE *target = fopen(to, "wbx");
    bool copied = target != NULL;
    for (int byte; copied && (byte = getc(source)) != EOF;)
        copied = putc(byte, target) != EOF;
    if (target && fclose(target) != 0) copied = false;
    if (!copied) fail(error, to, "write");
    if (copied && ferror(source)) copied = fail(error, from, "read");
    fclose(source);
    if (target && !copied) remove(to);
    return copied;
}

static bool is_folder(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

static bool copy(const char *from, const char *to, pass now, skulk_error *error) {
    struct stat facts;
    if (lstat(to, &facts) == 0 && !(is_folder(from) && is_folder(to)))
        return complain(
            error, "%.500s: this is there already, and is never overwritten. Name another folder.",
            to);
    if (!is_folder(from)) return now == REHEARSAL || copy_file(from, to, error);
    if (now == WRITING && !make_folders(to, error)) return false;

    DIR *folder = opendir(from);
    if (!folder) return fail(error, from, "read");
    bool copied = true;
    for (const struct dirent *entry; copied && (entry = readdir(folder));) {
        const char *name = entry->d_name;
        char source[PATH_MAX], target[PATH_MAX];
        if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) continue;
        copied = join(source, from, name, error) && join(target, to, name, error) &&
                 copy(source, target, now, error);
    }
    closedir(folder);
    return copied;
}

exit_status command_new(const options *given) {
    const char *folder = given->levels[0];
    char starter[PATH_MAX], types[PATH_MAX], own_types[PATH_MAX];
    skulk_error error = {""};
    bool fine = stock_find("docs/starter", starter, &error) &&
                stock_find("bindings/types", types, &error) &&
                join(own_types, folder, ".types", &error);
    for (pass now = REHEARSAL; fine && now <= WRITING; now++)
        fine = copy(starter, folder, now, &error) && copy(types, own_types, now, &error);
    if (!fine) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_BAD_INPUT;
    }
    printf("Made %s. Its README.md says more. To play it, go there and run:\n"
           "  skulk play level.lua --scripts .\n",
           folder);
    return EXIT_FINE;
}
