#include "import/tile_data.h"

#include "base/bytes.h"
#include "base/letters.h"
#include "grid/grid.h"

#include <ctype.h>
#include <zstd.h>
#include <zstd_errors.h>
#define ZLIB_CONST
#include <zlib.h>

enum { CELL_BYTES = 4 };

void tile_data_check_size(job *j, const value *place, double width, double height) {
    if (width > GRID_LARGEST_SIDE || height > GRID_LARGEST_SIDE)
        job_refuse(j, place,
                   "the size is %.0f by %.0f cells, but the limit is %d a side. Make the map "
                   "smaller.",
                   width, height, GRID_LARGEST_SIDE);
}

void tile_data_check_count(job *j, const value *place, int64_t count) {
    if (count > GRID_LARGEST_SIDE * GRID_LARGEST_SIDE)
        job_refuse(j, place,
                   "this layer has too many cells: the limit is %d a side. Make the map smaller.",
                   GRID_LARGEST_SIDE);
}

void tile_data_adopt(value *string, writer *written) {
    string->size = written->size;
    write_raw(written, "", 1);
    string->text = memory_resize(written->memory, written->bytes, written->size);
    *written = (writer){.memory = written->memory};
}

static _Noreturn void refuse_count(job *j, const tile_data *data, const char *found) {
    job_refuse(j, data->owner,
               "this layer has %s cells, but its size of %d by %d needs %d. Save it again from "
               "its editor.",
               found, data->width, data->height, data->width * data->height);
}

static const char *past_spaces(const char *at, const char *end, int *line) {
    for (; at < end && isspace((unsigned char)*at); at++)
        *line += *at == '\n';
    return at;
}

/* Gives how many there are, though it stores no more than fit. */
static size_t read_csv(job *j, const value *text, cell_numbers *out) {
    value here = *text;
    const char *at = text->text, *end = at + text->size;
    size_t count = 0;
    for (; (at = past_spaces(at, end, &here.line)) < end; count++) {
        const char *start = at;
        uint64_t number = 0;
        for (; at < end && *at >= '0' && *at <= '9' && number <= UINT32_MAX; at++)
            number = number * 10 + (uint64_t)(*at - '0');
        bool valid = at > start && number <= UINT32_MAX;
        if (valid) at = past_spaces(at, end, &here.line);
        if (!valid || (at < end && *at++ != ','))
            job_refuse(j, &here, "cell %zu must be a whole number from 0 to %u, and then a comma",
                       count + 1, UINT32_MAX);
        if (count < (size_t)out->count) out->items[count] = (uint32_t)number;
    }
    return count;
}

static writer read_base64(job *j, const value *text) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    writer raw = {.memory = &j->memory};
    unsigned bits = 0, held = 0;
    for (const char *at = text->text; at < text->text + text->size; at++) {
        if (isspace((unsigned char)*at) || *at == '=') continue;
        const char *digit = memchr(DIGITS, *at, sizeof DIGITS - 1);
        if (!digit) job_refuse(j, text, "this is not valid base64. Save it again from Tiled.");
        bits = bits << 6 | (unsigned)(digit - DIGITS);
        held += 6;
        if (held >= 8) *writer_claim(&raw, 1) = (uint8_t)(bits >> (held -= 8));
    }
    return raw;
}

/* The unpackers give the size unpacked, or one of these. */
enum { TOO_LONG = -1, DAMAGED = -2 };

static void *zlib_allocate(void *owner, unsigned count, unsigned size) {
    return memory_alloc(owner, (size_t)count * size);
}

static void zlib_release(void *owner, void *block) {
    memory_free(owner, block);
}

static int64_t unpack_zlib(job *j, const writer *packed, void *out, size_t room) {
    enum { EITHER_HEADER = 32 };
    z_stream stream = {.next_in = packed->bytes,
                       .avail_in = (unsigned)packed->size,
                       .next_out = out,
                       .avail_out = (unsigned)room,
                       .zalloc = zlib_allocate,
                       .zfree = zlib_release,
                       .opaque = &j->memory};
    if (inflateInit2(&stream, MAX_WBITS + EITHER_HEADER) != Z_OK) return DAMAGED;
    int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_STREAM_END) return (int64_t)stream.total_out;
    return status == Z_BUF_ERROR && stream.avail_in > 0 ? TOO_LONG : DAMAGED;
}

static int64_t unpack_zstd(const writer *packed, void *out, size_t room) {
    size_t size = ZSTD_decompress(out, room, packed->bytes, packed->size);
    if (!ZSTD_isError(size)) return (int64_t)size;
    return ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall ? TOO_LONG : DAMAGED;
}

static int64_t unpack(job *j, const tile_data *data, const writer *packed, void *out, size_t room) {
    const char *how = data->compression;
    if (!caseless_order(how, "zlib") || !caseless_order(how, "gzip"))
        return unpack_zlib(j, packed, out, room);
    if (!caseless_order(how, "zstd")) return unpack_zstd(packed, out, room);
    if (*how)
        job_refuse(j, data->owner,
                   "the compression \"%s\" is unknown. Save the map with zlib, gzip, zstd or none.",
                   how);
    if (packed->bytes && packed->size == room) memcpy(out, packed->bytes, room);
    return (int64_t)packed->size;
}

static size_t read_packed(job *j, const tile_data *data, cell_numbers *out) {
    writer packed = read_base64(j, data->text);
    int64_t size = unpack(j, data, &packed, out->items, (size_t)out->count * CELL_BYTES);
    writer_free(&packed);
    if (size == TOO_LONG) refuse_count(j, data, "data that inflates to more");
    if (size == DAMAGED || size % CELL_BYTES != 0)
        job_refuse(j, data->text, "this layer's data is damaged. Save it again from Tiled.");
    if (size / CELL_BYTES == out->count)
        ARRAY_EACH (uint32_t, number, out)
            *number = (uint32_t)bytes_number((const uint8_t *)number, CELL_BYTES);
    return (size_t)size / CELL_BYTES;
}

void tile_data_decode(job *j, const tile_data *data, cell_numbers *out) {
    bool packed = caseless_order(data->encoding, "base64") == 0;
    if (!packed && *data->encoding && caseless_order(data->encoding, "csv") != 0)
        job_refuse(j, data->owner,
                   "the encoding \"%s\" is unknown. Save the map with its tile layer format set to "
                   "CSV or Base64.",
                   data->encoding);
    tile_data_check_size(j, data->owner, data->width, data->height);
    int wanted = data->width * data->height;
    job_spend(j, data->owner, wanted);
    array_reserve(&j->memory, out, wanted + 1);
    out->count = wanted;
    size_t found = 0;
    if (value_is(data->text, VALUE_STRING))
        found = packed && wanted > 0 ? read_packed(j, data, out) : read_csv(j, data->text, out);
    if (found != (size_t)wanted) refuse_count(j, data, job_format(j, "%zu", found));
}
