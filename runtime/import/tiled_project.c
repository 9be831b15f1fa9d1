#include "import/tiled_project.h"

#include "base/file.h"
#include "import/document.h"

enum { MOST_FOLDERS_UP = 8 };

static const char ENDING[] = ".tiled-project";

static bool same_tree(const value *a, const value *b) {
    if (!a || !b) return a == b;
    if (a->type != b->type || value_count(a) != value_count(b)) return false;
    if (a->type == VALUE_BOOL) return a->truth == b->truth;
    if (value_is_numeric(a)) return value_number(a) == value_number(b);
    const value *other = value_first(b);
    VALUE_EACH (entry, a) {
        if (!same_tree(entry, entry->name ? value_get(b, entry->name) : other)) return false;
        other = other->next;
    }
    return strcmp(tree_text(a), tree_text(b)) == 0;
}

static void add_types(tiled_project *project, const value *list) {
    VALUE_EACH (type, list)
        array_push(&project->words->job->memory, &project->types, type);
}

/* Up to Tiled 1.8, the classes of objects and tiles are in a file of their own. */
static void add_project(tiled_project *project, const value *root) {
    job *j = project->words->job;
    int before = project->types.count;
    add_types(project, value_get(root, "propertyTypes"));
    const value *reference = value_get(root, "objectTypesFile");
    if (*tree_text(reference) && j->from->exists(j->from, document_path(j, reference))) {
        const value *types = document_follow(j, reference, "file of object types");
        add_types(project, value_is_list(types) ? types : value_get(types, "types"));
    } else if (*tree_text(reference)) {
        job_warn(j, reference, "the object types in \"%s\" were not read: that file is missing",
                 tree_text(reference));
    }
    job_report(j, (skulk_finding){"project", root->file, "classes", project->types.count - before});
}

static bool takes_in(job *j, const value *root, const name *folders, int count) {
    VALUE_EACH (listed, value_get(root, "folders")) {
        name folder = document_join(j, root->file, job_format(j, "%s/", tree_text(listed)));
        for (int i = 0; i < count; i++)
            if (folder == folders[i] || file_is_same(folder, *folders[i] ? folders[i] : "."))
                return true;
    }
    return false;
}

static void read_projects(tiled_project *project) {
    job *j = project->words->job;
    project->is_read = true;
    if (project->words->project) {
        add_project(project, document_follow(j, project->words->project, "project"));
        return;
    }
    name folders[MOST_FOLDERS_UP + 1] = {document_join(j, j->from->path, "")};
    for (int up = 1; up < COUNT_OF(folders); up++)
        folders[up] = document_join(j, folders[up - 1], "../");
    bool found = false;
    for (int up = 0; !found && up < COUNT_OF(folders); up++) {
        const char *path;
        for (int i = 0; (path = j->from->find(j->from, folders[up], ENDING, i)); i++) {
            const value *root = document_read(j, path);
            if (up > 0 && !takes_in(j, root, folders, COUNT_OF(folders))) continue;
            add_project(project, root);
            found = true;
        }
    }
}

static const value *members_of(const value *type) {
    const value *members = value_get(type, "members");
    return members ? members : value_get(type, "properties");
}

static bool is_for(const value *type, const char *use) {
    bool is_object_type = !value_get(type, "type");
    if (!use) return !is_object_type;
    if (is_object_type) return strcmp(use, "object") == 0 || strcmp(use, "tile") == 0;
    VALUE_EACH (each, value_get(type, "useAs"))
        if (strcmp(tree_text(each), use) == 0) return true;
    return false;
}

static const value *find_type(tiled_project *project, const char *called, const char *use) {
    job *j = project->words->job;
    if (!*called) return NULL;
    if (!project->is_read) read_projects(project);
    job_spend(j, NULL, project->types.count);
    const value *found = NULL;
    ARRAY_EACH (const value *const, each, &project->types) {
        const value *type = *each;
        if (strcmp(tree_text_at(type, "name"), called) != 0 || !is_for(type, use)) continue;
        if (!found) found = type;
        bool rivals = type->file != found->file && path_ends_with(type->file, ENDING);
        if (rivals && !(same_tree(members_of(type), members_of(found)) &&
                        same_tree(value_get(type, "values"), value_get(found, "values"))))
            job_refuse(j, type,
                       "\"%s\" is defined differently in %s. Remove one of the projects, or name "
                       "the right one in a mapping file: return { project = \"NAME%s\" }",
                       called, found->file, ENDING);
    }
    return found;
}

const value *tiled_project_members(tiled_project *project, const char *class_name,
                                   const char *use) {
    return members_of(find_type(project, class_name, use));
}

const value *tiled_project_type(tiled_project *project, const char *called) {
    return find_type(project, called, NULL);
}
