#include "import/mesh_file.h"

#include "base/file.h"
#include "base/maths.h"
#include "import/document.h"
#include "level/lines.h"

#include <ctype.h>

enum { MOST_NODES = 1 << 18 };

/* In metres, from the origin. */
static const double FARTHEST = 1e6;

static const char UTF8_MARK[] = "\xef\xbb\xbf";

typedef struct mesh_reader {
    parsing work; /* first, so that its callback can find the rest */
    job *job;
    const mesh_settings *settings;
    const value *whole;
    ARRAY(const value *) sources; /* of a glTF file's nodes */
    name_map lines;               /* of an OBJ file's objects */
    mesh_nodes nodes;
    int64_t vertices;
    const parsed_node *offered;
    job_ending ending;
} mesh_reader;

bool mesh_file_is_one(const char *path) {
    return path_ends_with(path, ".obj") || path_ends_with(path, ".gltf") ||
           path_ends_with(path, ".glb");
}

/* ---- Keeping what the parsers give ---- */

static vertex upright(const mesh_reader *r, const mesh_node *node, vertex given) {
    double scale = r->settings->scale;
    vertex v = {given.x * scale, given.y * scale, given.z * scale};
    if (isnan(v.x + v.y + v.z))
        job_refuse(r->job, node->source,
                   "\"%s\" has a coordinate that is NaN. Mend it, and export the mesh again.",
                   node->as.name);
    if (fabs(v.x) > FARTHEST || fabs(v.y) > FARTHEST || fabs(v.z) > FARTHEST)
        job_refuse(r->job, node->source,
                   "\"%s\" reaches (%g, %g, %g), but the limit is %.0f m from the origin",
                   node->as.name, v.x, v.y, v.z, FARTHEST);
    return r->settings->up == Z_IS_UP ? (vertex){v.x, v.z, -v.y} : v;
}

static void check_triangles(const mesh_reader *r, int64_t count) {
    if (count > MOST_TRIANGLES)
        job_refuse(r->job, r->whole,
                   "there are more triangles than the limit of %d. Export the collision mesh.",
                   MOST_TRIANGLES);
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static name trimmed(job *j, const char *text) {
    size_t size = strlen(text);
    while (size > 0 && is_blank(text[size - 1]))
        size--;
    return job_format(j, "%.*s", (int)size, text);
}

static vertices keep_vertices(mesh_reader *r, const mesh_node *node, vertices given) {
    check_triangles(r, (r->vertices += given.count) / 3);
    vertex *kept = JOB_NEW(r->job, vertex, given.count);
    for (int i = 0; i < given.count; i++)
        kept[i] = upright(r, node, given.items[i]);
    return (vertices){kept, given.count};
}

static const value *source_of(const mesh_reader *r, const parsed_node *node) {
    if (node->index >= 0 && node->index < r->sources.count) return r->sources.items[node->index];
    value *source = tree_new(r->job, r->whole, NULL, VALUE_TABLE);
    source->line = max_int(name_map_get(&r->lines, node->name), 0);
    return source;
}

static void keep_node(void *context) {
    mesh_reader *r = context;
    if (r->nodes.count == MOST_NODES)
        job_refuse(r->job, r->whole, "there are more nodes than the limit of %d", MOST_NODES);
    mesh_node node = {.as = *r->offered};
    node.as.name = trimmed(r->job, node.as.name);
    node.source = source_of(r, &node.as);
    node.as.origin = upright(r, &node, node.as.origin);
    node.as.forward = upright(r, &node, node.as.forward);
    node.as.corners = keep_vertices(r, &node, node.as.corners);
    node.as.ends = keep_vertices(r, &node, node.as.ends);
    array_push(&r->job->memory, &r->nodes, node);
}

static bool take(parsing *self, const parsed_node *node) {
    mesh_reader *r = (mesh_reader *)self;
    r->offered = node;
    return (r->ending = job_try(r->job, keep_node, r)) == JOB_UNENDED;
}

/* ---- OBJ. Its parser reads what is no number as 0, and passes over a face that is unsound. ----
 */

static const char *past_blanks(const char *at, const char *end) {
    while (at < end && is_blank(*at))
        at++;
    return at;
}

static void check_vertex(job *j, const value *place, const char *at, const char *end) {
    for (int i = 0; i < 3; i++) {
        char *after = NULL;
        at = past_blanks(at, end);
        double number = at < end ? strtod(at, &after) : 0;
        if (!after || after == at || !isfinite(number) ||
            (after < end && !is_blank(*after) && *after != '#'))
            job_refuse(j, place,
                       "a vertex must be three numbers, such as v 1.5 0 -2, but this has %s",
                       isnan(number) ? "NaN"
                       : at == end   ? "fewer"
                                     : job_format(j, "\"%.*s\"",
                                                  min_int((int)strcspn(at, " \t\r\n"), 40), at));
        at = after;
    }
}

typedef struct index_list {
    long count, highest;
} index_list;

static index_list check_indices(job *j, const value *place, const char *at, const char *end,
                                long known) {
    index_list found = {0};
    while ((at = past_blanks(at, end)) < end && *at != '#') {
        if (*at == '\\')
            job_refuse(j, place, "this line goes on in the next. Export with no line wrapping.");
        long index = strtol(at, NULL, 10);
        if (index == 0 || index < -known)
            job_refuse(j, place, "there is no vertex \"%.*s\"",
                       min_int((int)strcspn(at, " /\t\r\n"), 40), at);
        found = (index_list){found.count + 1, index > found.highest ? index : found.highest};
        while (at < end && !is_blank(*at))
            at++;
    }
    return found;
}

static void check_obj(mesh_reader *r) {
    job *j = r->job;
    const byte_span *file = &r->work.file;
    if (memchr(file->bytes, 0, file->size))
        job_refuse(j, r->whole, "this is not text in UTF-8. Export it again as Wavefront OBJ.");
    long known = 0, highest = 0, triangles = 0;
    value here = *r->whole, reaching = here;
    for (lines row = {file->bytes, .end = file->bytes + file->size}; lines_advance(&row);) {
        const char *end = row.text + row.trimmed_size, *at = past_blanks(row.text, end);
        if (end - at < 2 || !is_blank(at[1])) continue;
        here.line = row.number;
        if (*at == 'v') {
            check_vertex(j, &here, at + 1, end);
            known++;
        } else if (*at == 'o' || *at == 'g') {
            at = past_blanks(at + 1, end);
            name_map_set(&j->memory, &r->lines, job_format(j, "%.*s", (int)(end - at), at),
                         row.number);
        } else if (strchr("flp", *at)) {
            index_list listed = check_indices(j, &here, at + 1, end, known);
            if (listed.highest > highest) highest = listed.highest, reaching = here;
            if (*at == 'f' && listed.count > 2) check_triangles(r, triangles += listed.count - 2);
        }
    }
    if (highest > known)
        job_refuse(j, &reaching, "there is no vertex %ld: the file has %ld", highest, known);
}

/* ---- glTF. Its parser knows no lines, has no limit on depth, and would open any file. ---- */

static uint32_t word_at(const char *bytes) {
    const uint8_t *b = (const uint8_t *)bytes;
    return b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
}

static byte_span json_in_binary(const mesh_reader *r) {
    enum { HEADER = 12, CHUNK_HEADER = 8 };
    byte_span file = r->work.file;
    size_t at = HEADER;
    while (at + CHUNK_HEADER <= file.size)
        at += CHUNK_HEADER + (size_t)word_at(file.bytes + at);
    if (file.size < HEADER + CHUNK_HEADER || at > file.size || word_at(file.bytes + 8) > file.size)
        job_refuse(r->job, r->whole, "this file is cut short. Export it again.");
    return (byte_span){file.bytes + HEADER + CHUNK_HEADER, word_at(file.bytes + HEADER)};
}

static void check_features(job *j, const value *root) {
    const value *version = value_get(value_get(root, "asset"), "version");
    if (tree_text(version)[0] != '2')
        job_refuse(j, version ? version : root, "this is not glTF 2. Export it as that.");
    VALUE_EACH (needed, value_get(root, "extensionsRequired")) {
        const char *text = tree_text(needed);
        if (strstr(text, "compression"))
            job_refuse(j, needed,
                       "this mesh is compressed with %s (%s), which Skulk does not read. Export "
                       "it with no compression.",
                       strstr(text, "draco")     ? "Draco"
                       : strstr(text, "meshopt") ? "meshopt"
                                                 : "an "
                                                   "extension",
                       text);
    }
    VALUE_EACH (node, value_get(root, "nodes"))
        if (value_get(value_get(node, "extensions"), "EXT_mesh_gpu_instancing"))
            job_refuse(j, node,
                       "this node uses GPU instancing, which Skulk does not read. Export the mesh "
                       "without it.");
}

static char *unescaped(job *j, const char *uri) {
    char *leaf = arena_copy(&j->pool, uri, strlen(uri)), *out = leaf;
    for (const char *at = uri; *at; at++) {
        bool escaped =
            *at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        *out++ = (char)(escaped ? strtol((char[]){at[1], at[2], 0}, NULL, 16) : *at);
        if (out[-1] == '\\') out[-1] = '/';
        at += escaped ? 2 : 0;
    }
    *out = '\0';
    return leaf;
}

static byte_span read_buffer(job *j, const value *buffer, const value *uri) {
    const char *leaf = unescaped(j, uri->text);
    if (*leaf == '/' || strchr(leaf, ':') || strncmp(leaf, "../", 3) == 0 || strstr(leaf, "/../"))
        job_refuse(j, uri,
                   "the buffer \"%.200s\" is not in this file's folder, and Skulk fetches nothing. "
                   "Put it there, or export a .glb.",
                   uri->text);
    name joined = document_join(j, j->from->path, leaf);
    const char *path = arena_copy(j->from->pool, joined, strlen(joined));
    if (!j->from->exists(j->from, path))
        job_refuse(j, uri, "the buffer \"%.200s\" is missing. Put it at %s.", uri->text, path);
    size_t size = 0;
    const char *bytes = j->from->read(j->from, path, &size);
    if (!bytes) job_abandon(j);
    size_t wanted = (size_t)tree_whole(j, value_get(buffer, "byteLength"), 0, 1, INT32_MAX);
    if (size < wanted)
        job_refuse(j, uri, "the buffer \"%.200s\" has %zu bytes, not %zu. Export the mesh again.",
                   uri->text, size, wanted);
    return (byte_span){bytes, wanted};
}

static void check_gltf(mesh_reader *r, bool binary) {
    job *j = r->job;
    byte_span json = binary ? json_in_binary(r) : r->work.file;
    const value *root = json_read(j, j->from->path, json.bytes, json.size);
    check_features(j, root);
    VALUE_EACH (node, value_get(root, "nodes"))
        array_push(&j->memory, &r->sources, node);
    byte_span *files = JOB_NEW(j, byte_span, value_count(value_get(root, "buffers")));
    VALUE_EACH (buffer, value_get(root, "buffers")) {
        const value *uri = value_get(buffer, "uri");
        if (*tree_text(uri) && strncmp(uri->text, "data:", 5) != 0)
            files[r->work.buffer_count++] = read_buffer(j, buffer, uri);
    }
    r->work.buffers = files;
}

mesh_nodes mesh_file_read(job *j, const mesh_settings *settings) {
    const char *path = j->from->path;
    mesh_reader r = {{.take = take}, j, settings, .whole = &(value){.file = path}};
    byte_span *file = &r.work.file;
    if (!(file->bytes = j->from->read(j->from, path, &file->size))) job_abandon(j);
    if (strncmp(file->bytes, UTF8_MARK, strlen(UTF8_MARK)) == 0)
        *file = (byte_span){file->bytes + strlen(UTF8_MARK), file->size - strlen(UTF8_MARK)};
    if (file->size == 0) job_refuse(j, NULL, "this file is empty. Export it again.");

    bool is_obj = path_ends_with(path, ".obj"), binary = strncmp(file->bytes, "glTF", 4) == 0;
    if (!binary && path_ends_with(path, ".glb") && *file->bytes != '{')
        job_refuse(j, NULL,
                   "this is not binary glTF, which begins with \"glTF\". Export it again.");
    if (is_obj)
        check_obj(&r);
    else
        check_gltf(&r, binary);
    if (is_obj ? parse_obj(&r.work) : parse_gltf(&r.work, binary)) return r.nodes;
    if (r.ending != JOB_UNENDED || !*r.work.fault) job_end(j, r.ending ? r.ending : JOB_STARVED);
    job_refuse(j, NULL, "this mesh cannot be read (%s). Export it again.", r.work.fault);
}
