/* OBJ by tinyobjloader, and glTF by tinygltf. Neither checks that an index is in range. */
#include "import/mesh_libraries.h"

#include <tiny_gltf.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <sstream>

namespace {

using points = std::vector<vertex>;

/* std::to_string() has a table that an archive cannot keep to itself. */
std::string digits(int number) {
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    return text;
}

/* Always false. */
bool fail(parsing *work, const std::string &why) {
    snprintf(work->fault, sizeof work->fault, "%s", why.substr(0, why.find('\n')).c_str());
    return false;
}

bool give(parsing *work, parsed_node node, const points &corners, const points &ends) {
    node.corners = {corners.data(), static_cast<int>(corners.size())};
    node.ends = {ends.data(), static_cast<int>(ends.size())};
    return work->take(work, &node);
}

template <typename Work> bool guarded(parsing *work, Work run) {
    try {
        return run();
    } catch (const std::bad_alloc &) {
        return false;
    } catch (const std::exception &error) {
        return fail(work, error.what());
    }
}

template <typename T> const T *item(const std::vector<T> &list, int index) {
    return index >= 0 && static_cast<size_t>(index) < list.size() ? &list[index] : nullptr;
}

/* ---- OBJ ---- */

bool give_shape(parsing *work, const std::vector<float> &numbers, const tinyobj::shape_t &shape) {
    bool sound = true;
    const auto at = [&](const tinyobj::index_t &corner) {
        const float *xyz = item(numbers, 3 * std::clamp(corner.vertex_index, -1, INT32_MAX / 3));
        sound &= xyz != nullptr;
        return xyz ? vertex{xyz[0], xyz[1], xyz[2]} : vertex{};
    };
    points corners, ends;
    for (const auto &corner : shape.mesh.indices)
        corners.push_back(at(corner));
    size_t first = 0;
    for (const int count : shape.lines.num_line_vertices) {
        for (int i = 1; i < count; i++)
            ends.insert(ends.end(), {at(shape.lines.indices[first + i - 1]),
                                     at(shape.lines.indices[first + i])});
        first += count;
    }
    parsed_node node = {shape.name.c_str(), -1, -1, {}, {}, {}, {}};
    if (!shape.points.indices.empty()) node.origin = at(shape.points.indices[0]);
    if (!sound) return fail(work, "it refers to a vertex that it does not have");
    if (corners.empty() && ends.empty() && shape.points.indices.empty()) return true;
    return give(work, node, corners, ends);
}

bool load_obj(parsing *work) {
    std::istringstream text(std::string(work->file.bytes, work->file.size));
    tinyobj::attrib_t attributes;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> materials;
    std::string warning, error;
    if (!tinyobj::LoadObj(&attributes, &shapes, &materials, &warning, &error, &text))
        return fail(work, error);
    for (const auto &shape : shapes)
        if (!give_shape(work, attributes.vertices, shape)) return false;
    return true;
}

/* ---- glTF ---- */

/* Its columns: where it takes each axis, and then the origin. */
using transform = std::array<vertex, 4>;
constexpr transform IDENTITY = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};

vertex applied(const transform &m, vertex v, double moved) {
    return {m[0].x * v.x + m[1].x * v.y + m[2].x * v.z + m[3].x * moved,
            m[0].y * v.x + m[1].y * v.y + m[2].y * v.z + m[3].y * moved,
            m[0].z * v.x + m[1].z * v.y + m[2].z * v.z + m[3].z * moved};
}

transform within(const transform &outer, const transform &inner) {
    return {applied(outer, inner[0], 0), applied(outer, inner[1], 0), applied(outer, inner[2], 0),
            applied(outer, inner[3], 1)};
}

bool mirrors(const transform &m) {
    const vertex a = m[0], b = m[1], c = m[2];
    return a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) <
           a.z * (b.y * c.x - b.x * c.y);
}

transform transform_of(const tinygltf::Node &node) {
    transform made = IDENTITY;
    if (const auto &m = node.matrix; m.size() == 16)
        return {
            {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}}};
    if (const auto &q = node.rotation; q.size() == 4) {
        const double x = q[0], y = q[1], z = q[2], w = q[3];
        made[0] = {1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)};
        made[1] = {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)};
        made[2] = {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)};
    }
    if (const auto &t = node.translation; t.size() == 3) made[3] = {t[0], t[1], t[2]};
    const auto &s = node.scale;
    return s.size() == 3 ? within(made, {{{s[0], 0, 0}, {0, s[1], 0}, {0, 0, s[2]}, {}}}) : made;
}

template <typename T> double number_at(const unsigned char *bytes, bool normalized) {
    T number;
    memcpy(&number, bytes, sizeof number);
    if (!normalized || std::is_floating_point_v<T>) return number;
    return std::max(static_cast<double>(number) / std::numeric_limits<T>::max(), -1.0);
}

using decoder = double (*)(const unsigned char *, bool);

decoder decoder_for(int type) {
    switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return number_at<int8_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return number_at<uint8_t>;
    case TINYGLTF_COMPONENT_TYPE_SHORT: return number_at<int16_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return number_at<uint16_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return number_at<uint32_t>;
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return number_at<float>;
    default: return nullptr;
    }
}

/* Where in a buffer view there are `count` elements, each of `width` numbers. */
struct layout {
    int view;
    size_t offset, count, width;
    int type;
    bool normalized;
};

struct gltf_reader {
    parsing *work;
    tinygltf::Model model;
    int buffers_given = 0;
    size_t decoded = 0;

    bool decode(const layout &where, std::vector<double> &out) const;
    bool read_accessor(int index, int type, std::vector<double> &out);
    bool read_primitive(const tinygltf::Primitive &primitive, const transform &placed,
                        points &corners, points &ends);
    bool give_nodes(const std::vector<int> &roots);
    bool load(bool binary);
};

bool gltf_reader::decode(const layout &where, std::vector<double> &out) const {
    const auto *view = item(model.bufferViews, where.view);
    const auto *buffer = view ? item(model.buffers, view->buffer) : nullptr;
    const decoder read = decoder_for(where.type);
    if (!buffer || !read || where.count == 0) return false;
    const size_t size = tinygltf::GetComponentSizeInBytes(where.type), whole = buffer->data.size();
    const size_t stride = view->byteStride ? view->byteStride : size * where.width;
    if (std::max({view->byteOffset, view->byteLength, where.offset, where.count}) > whole ||
        view->byteOffset + view->byteLength > whole ||
        where.offset + (where.count - 1) * stride + size * where.width > view->byteLength)
        return false;
    const unsigned char *first = buffer->data.data() + view->byteOffset + where.offset;
    out.resize(where.count * where.width);
    for (size_t i = 0; i < out.size(); i++)
        out[i] = read(first + i / where.width * stride + i % where.width * size, where.normalized);
    return true;
}

bool gltf_reader::read_accessor(int index, int type, std::vector<double> &out) {
    const auto *from = item(model.accessors, index);
    const auto unsound = [&] {
        return fail(work, "accessor " + digits(index) +
                              " is missing, has the wrong type, or reaches past its buffer");
    };
    if (!from || from->type != type) return unsound();

    /* Counted before anything is made of them, since many nodes may share a mesh. */
    constexpr size_t MOST = size_t{6} * MOST_TRIANGLES;
    if ((decoded += std::min(from->count, MOST + 1)) > MOST)
        return fail(work, "it has more vertices than the limit of " + digits(MOST_TRIANGLES) +
                              " triangles allows");
    const size_t width = tinygltf::GetNumComponentsInType(type);
    layout where = {from->bufferView,    from->byteOffset, from->count, width,
                    from->componentType, from->normalized};
    const auto &sparse = from->sparse;
    if (sparse.isSparse && where.view < 0)
        out.assign(where.count * width, 0);
    else if (!decode(where, out))
        return unsound();
    if (!sparse.isSparse) return true;

    std::vector<double> places, values;
    where.view = sparse.values.bufferView;
    where.offset = sparse.values.byteOffset;
    where.count = sparse.count;
    if (where.count > from->count || !decode(where, values) ||
        !decode({sparse.indices.bufferView, static_cast<size_t>(sparse.indices.byteOffset),
                 where.count, 1, sparse.indices.componentType, false},
                places))
        return unsound();
    for (size_t i = 0; i < places.size(); i++) {
        if (!(places[i] >= 0 && places[i] < static_cast<double>(from->count))) return unsound();
        std::copy_n(&values[i * width], width, &out[static_cast<size_t>(places[i]) * width]);
    }
    return true;
}

void assemble(const points &in, int mode, bool mirrored, points &corners, points &ends) {
    const size_t count = in.size();
    if (mode < TINYGLTF_MODE_TRIANGLES) {
        for (size_t i = 1; i < count; i += mode == TINYGLTF_MODE_LINE ? 2 : 1)
            ends.insert(ends.end(), {in[i - 1], in[i]});
        if (mode == TINYGLTF_MODE_LINE_LOOP && count > 2)
            ends.insert(ends.end(), {in[count - 1], in[0]});
        return;
    }
    for (size_t i = 2; i < count; i += mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
        const bool reversed = mirrored != (mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2);
        corners.insert(corners.end(), {in[mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i - 2],
                                       in[reversed ? i : i - 1], in[reversed ? i - 1 : i]});
    }
}

bool gltf_reader::read_primitive(const tinygltf::Primitive &primitive, const transform &placed,
                                 points &corners, points &ends) {
    const auto position = primitive.attributes.find("POSITION");
    if (position == primitive.attributes.end() || primitive.mode == TINYGLTF_MODE_POINTS)
        return true;
    std::vector<double> numbers, indices;
    const bool indexed = primitive.indices >= 0;
    if (!read_accessor(position->second, TINYGLTF_TYPE_VEC3, numbers) ||
        (indexed && !read_accessor(primitive.indices, TINYGLTF_TYPE_SCALAR, indices)))
        return false;
    const size_t count = numbers.size() / 3;
    points listed(indexed ? indices.size() : count);
    for (size_t i = 0; i < listed.size(); i++) {
        if (indexed && !(indices[i] >= 0 && indices[i] < static_cast<double>(count)))
            return fail(work, "accessor " + digits(primitive.indices) +
                                  " refers to a vertex that its mesh does not have");
        const double *xyz = &numbers[3 * (indexed ? static_cast<size_t>(indices[i]) : i)];
        listed[i] = applied(placed, {xyz[0], xyz[1], xyz[2]}, 1);
    }
    assemble(listed, primitive.mode, mirrors(placed), corners, ends);
    return true;
}

bool gltf_reader::give_nodes(const std::vector<int> &roots) {
    struct visit {
        int index, parent;
        transform outer;
    };
    std::vector<visit> waiting;
    std::vector<bool> seen(model.nodes.size());
    for (auto root = roots.rbegin(); root != roots.rend(); ++root)
        waiting.push_back({*root, -1, IDENTITY});
    for (int given = 0; !waiting.empty(); given++) {
        const visit next = waiting.back();
        waiting.pop_back();
        const auto *node = item(model.nodes, next.index);
        const std::string called = "node " + digits(next.index);
        if (!node || seen[next.index]) return fail(work, called + " is missing, or is used twice");
        seen[next.index] = true;
        const transform placed = within(next.outer, transform_of(*node));
        const auto *mesh = item(model.meshes, node->mesh);
        if (node->mesh >= 0 && !mesh) return fail(work, "the mesh of " + called + " is missing");

        /* A skin is a character's, and is wherever its joints are. */
        points corners, ends;
        for (size_t i = 0; mesh && node->skin < 0 && i < mesh->primitives.size(); i++)
            if (!read_primitive(mesh->primitives[i], placed, corners, ends)) return false;
        const std::string &name = node->name.empty() && mesh ? mesh->name : node->name;
        if (!give(work, {name.c_str(), next.index, next.parent, placed[3], placed[2], {}, {}},
                  corners, ends))
            return false;
        for (auto child = node->children.rbegin(); child != node->children.rend(); ++child)
            waiting.push_back({*child, given, placed});
    }
    return true;
}

/* The buffers are asked for first, and in order. Whatever comes after them is an image. */
tinygltf::FsCallbacks files_for(gltf_reader *reader) {
    return {[](const std::string &, void *user) {
                const auto *self = static_cast<gltf_reader *>(user);
                return self->buffers_given < self->work->buffer_count;
            },
            [](const std::string &path, void *) { return path; },
            [](std::vector<unsigned char> *out, std::string *, const std::string &, void *user) {
                auto *self = static_cast<gltf_reader *>(user);
                const byte_span file = self->work->buffers[self->buffers_given++];
                out->assign(file.bytes, file.bytes + file.size);
                return true;
            },
            nullptr, reader};
}

bool skip_image(tinygltf::Image *, int, std::string *, std::string *, int, int,
                const unsigned char *, int, void *) {
    return true;
}

bool gltf_reader::load(bool binary) {
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(files_for(this));
    loader.SetImageLoader(skip_image, nullptr);
    std::string warning, error;
    const auto size = static_cast<unsigned>(work->file.size);
    const auto *bytes = reinterpret_cast<const unsigned char *>(work->file.bytes);
    if (!(binary
              ? loader.LoadBinaryFromMemory(&model, &error, &warning, bytes, size)
              : loader.LoadASCIIFromString(&model, &error, &warning, work->file.bytes, size, "")))
        return fail(work, error.empty() ? "it is not glTF" : error);
    if (const auto *scene = item(model.scenes, std::max(model.defaultScene, 0)))
        return give_nodes(scene->nodes);

    std::vector<bool> is_child(model.nodes.size());
    for (const auto &node : model.nodes)
        for (const int child : node.children)
            if (item(model.nodes, child)) is_child[child] = true;
    std::vector<int> roots;
    for (size_t i = 0; i < is_child.size(); i++)
        if (!is_child[i]) roots.push_back(static_cast<int>(i));
    return give_nodes(roots);
}

} // namespace

bool parse_obj(parsing *work) {
    return guarded(work, [&] { return load_obj(work); });
}

bool parse_gltf(parsing *work, bool binary) {
    return guarded(work, [&] { return gltf_reader{work, {}}.load(binary); });
}
