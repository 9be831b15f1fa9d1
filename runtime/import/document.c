#include "import/document.h"

#include "base/store.h"

static const char UTF8_MARK[] = "\xef\xbb\xbf";

const value *document_read(job *j, const char *path) {
    size_t size = 0;
    const char *text = j->from->read(j->from, path, &size);
    if (!text) job_abandon(j);
    size_t start = strncmp(text, UTF8_MARK, strlen(UTF8_MARK)) == 0 ? strlen(UTF8_MARK) : 0;
    size_t first = start + strspn(text + start, " \t\r\n");
    if (first == size)
        job_refuse(j, &(value){.file = path}, "this file is empty. Save it again from its editor.");
    if (text[first] == '{' || text[first] == '[')
        return json_read(j, path, text + start, size - start);

    /* In UTF-16, a mark and a zero may come first. */
    if (memchr(text + first, '<', size - first < 4 ? size - first : 4))
        return xml_read(j, path, text, size);
    job_refuse(j, &(value){.file = path, .line = 1},
               "this is neither XML nor JSON in UTF-8. Save it again from its editor.");
}

static name join(job *j, const char *file, const char *leaf, bool straight) {
    size_t folder = path_is_absolute(leaf) ? 0 : (size_t)(path_leaf(file) - file);
    char path[4096], straightened[sizeof path];
    if (folder + strlen(leaf) >= sizeof path)
        job_refuse(j, &(value){.file = file}, "the path \"%.40s...\" is too long", leaf);
    memcpy(path, file, folder);
    memcpy(path + folder, leaf, strlen(leaf) + 1);
    for (char *c = strchr(OS_SEPARATORS, '\\') ? path : path + folder; *c; c++)
        if (*c == '\\') *c = '/';
    store_straighten(path, straightened);
    return names_intern(&j->names, straight ? straightened : path);
}

name document_join(job *j, const char *file, const char *leaf) {
    return join(j, file, leaf, true);
}

name document_path(job *j, const value *reference) {
    return document_join(j, reference->file, tree_text(reference));
}

const value *document_follow(job *j, const value *reference, const char *what) {
    name found = document_path(j, reference);

    /* A map in a linked folder may have been saved where it really is. */
    name through_links = join(j, reference->file, tree_text(reference), false);
    if (!j->from->exists(j->from, found) && j->from->exists(j->from, through_links))
        found = through_links;
    const char *path = arena_copy(j->from->pool, found, strlen(found));
    if (!j->from->exists(j->from, path))
        job_refuse(j, reference,
                   "the %s \"%s\" is missing. Put it at %s, or mend the path in the editor.", what,
                   tree_text(reference), path);
    return document_read(j, path);
}
