/* The glance of ray_glance.c for many rays at once. Each lane of a vector here is a ray. */
#include "grid/ray_glance.h"

#if VECTORS_BUILT

#include "grid/ray_leg.h"

enum { MOST_GROUPS = MOST_GLANCES / LANES };

/* ---- Reading rays ---- */

/* Up to LANES rays. The last of them also fills any lanes that are left. */
typedef struct bundle {
    const ray *lines;
    int last;
} bundle;

VECTOR_INLINE const ray *ray_in(bundle rays, int lane) {
    return &rays.lines[min_int(lane, rays.last)];
}

/* In lattice points. */
typedef struct ends {
    ints from_x, from_y, to_x, to_y;
} ends;

/* NaN, and whatever is too far off to count, comes out negative. */
VECTOR_INLINE __m128i points_of(const grid *map, const ray *line) {
    __m256d metres = {line->from.x, line->from.y, line->to.x, line->to.y};
    return _mm256_cvttpd_epi32(_mm256_floor_pd(metres * (map->cells_per_metre * LATTICE)));
}

VECTOR_INLINE __m256i points_of_pair(const grid *map, bundle rays, int lane) {
    return _mm256_setr_m128i(points_of(map, ray_in(rays, lane)),
                             points_of(map, ray_in(rays, lane + LANES / 2)));
}

VECTOR_INLINE ends ends_of(const grid *map, bundle rays) {
    __m256i a = points_of_pair(map, rays, 0), b = points_of_pair(map, rays, 1);
    __m256i c = points_of_pair(map, rays, 2), d = points_of_pair(map, rays, 3);
    __m256i from_ab = _mm256_unpacklo_epi32(a, b), from_cd = _mm256_unpacklo_epi32(c, d);
    __m256i to_ab = _mm256_unpackhi_epi32(a, b), to_cd = _mm256_unpackhi_epi32(c, d);
    return (ends){(ints)_mm256_unpacklo_epi64(from_ab, from_cd),
                  (ints)_mm256_unpackhi_epi64(from_ab, from_cd),
                  (ints)_mm256_unpacklo_epi64(to_ab, to_cd),
                  (ints)_mm256_unpackhi_epi64(to_ab, to_cd)};
}

/* A bit for each ray. */
typedef struct heights {
    uint64_t low; /* some cover may stop it */
    uint64_t odd; /* it is infinite or NaN, and so even a wall may not */
} heights;

VECTOR_INLINE heights heights_of_four(const grid *map, bundle rays, int lane) {
    const ray *a = ray_in(rays, lane), *b = ray_in(rays, lane + 1);
    const ray *c = ray_in(rays, lane + 2), *d = ray_in(rays, lane + 3);
    __m256d ac = {a->from_height, a->to_height, c->from_height, c->to_height};
    __m256d bd = {b->from_height, b->to_height, d->from_height, d->to_height};
    __m256d from = _mm256_unpacklo_pd(ac, bd), to = _mm256_unpackhi_pd(ac, bd);
    return (heights){
        (unsigned)_mm256_movemask_pd((__m256d)(_mm256_min_pd(from, to) < map->highest_cover)),
        (unsigned)_mm256_movemask_pd((__m256d) ~(from + to < (double)INFINITY))};
}

VECTOR_INLINE heights heights_of(const grid *map, bundle rays) {
    heights first = heights_of_four(map, rays, 0), second = heights_of_four(map, rays, 4);
    return (heights){first.low | second.low << 4, first.odd | second.odd << 4};
}

/* ---- Setting out ---- */

/* Where cells are in the bands. */
typedef struct places {
    ints word, row;
} places;

typedef struct courses {
    places from, to;
    ints start, band_length; /* the word for the first column in band 0; and from band to band */
    ints crossings;
    ints y, slope; /* at the first crossing, in points; and the change at each */
    ints slack;    /* more than that can be out by, at any crossing */
    ints exact;    /* whether it goes through any corner that it is within the slack of */
} courses;

VECTOR_INLINE ints is_on_map(const grid *map, ints x, ints y) {
    return ((x | y) >= 0) & (x < map->width * LATTICE) & (y < map->height * LATTICE);
}

VECTOR_INLINE places places_of(const bit_bands *bands, ints x, ints y) {
    ints row = y >> LATTICE_BITS, band = row >> BAND_STEP_BITS;
    return (places){bands->origin[BY_ROW] + band * bands->length[BY_ROW] + (x >> LATTICE_BITS),
                    row & (BAND_STEP - 1)};
}

/* Returns which of them were steep. */
VECTOR_INLINE ints turn(ends *line) {
    ints steep = lanes_abs(line->to_y - line->from_y) > lanes_abs(line->to_x - line->from_x);
    lanes_swap_where(steep, &line->from_x, &line->from_y);
    lanes_swap_where(steep, &line->to_x, &line->to_y);
    ints leftward = line->to_x < line->from_x;
    lanes_swap_where(leftward, &line->from_x, &line->to_x);
    lanes_swap_where(leftward, &line->from_y, &line->to_y);
    return steep;
}

VECTOR_INLINE ints on_axis(ints steep, const int by_axis[AXES]) {
    return lanes_choose(steep, lanes_of(by_axis[BY_COLUMN]), lanes_of(by_axis[BY_ROW]));
}

VECTOR_INLINE ints slope_of(ends line) {
    ints across = line.to_x - line.from_x;
    floats run = __builtin_convertvector(across | ((across == 0) & 1), floats);
    floats rise = __builtin_convertvector(line.to_y - line.from_y, floats);
    return __builtin_convertvector(rise * (float)LATTICE / run, ints);
}

VECTOR_INLINE ints joins_centres(ends line) {
    int centre = LATTICE / 2;
    ints astray = (line.from_x ^ centre) | (line.from_y ^ centre) | (line.to_x ^ centre) |
                  (line.to_y ^ centre);
    return (astray & (LATTICE - 1)) == 0;
}

/* Returns which rays are on the map. The rest are given a harmless course. */
VECTOR_INLINE ints set_out(courses *out, const grid *map, ends line) {
    const bit_bands *bands = &map->opaque_bands;
    ints on = is_on_map(map, line.from_x, line.from_y) & is_on_map(map, line.to_x, line.to_y);
    line = (ends){line.from_x & on, line.from_y & on, line.to_x & on, line.to_y & on};
    out->from = places_of(bands, line.from_x, line.from_y);
    out->to = places_of(bands, line.to_x, line.to_y);

    ints steep = turn(&line), column = line.from_x >> LATTICE_BITS;
    out->start = on_axis(steep, bands->origin) + column;
    out->band_length = on_axis(steep, bands->length);
    out->crossings = (line.to_x >> LATTICE_BITS) - column;
    out->slope = slope_of(line);
    /* Two bits are dropped from the way to the first crossing, so that the product fits. */
    ints lead = (LATTICE - (line.from_x & (LATTICE - 1))) >> 2;
    out->y = line.from_y + (out->slope * lead >> (LATTICE_BITS - 2));
    out->slack = SLACK_FOR(out->crossings);
    out->exact = joins_centres(line) & (out->crossings <= LONGEST_EXACT);
    return on;
}

/* ---- Following ---- */

/* The next leg of each ray. */
typedef struct legs {
    ints word; /* for the column before its first crossing */
    ints y;    /* a little above that crossing, from the top of the band */
    ints met;  /* what look_along_leg() found */
} legs;

/* The leg that comes after `done` crossings. */
VECTOR_INLINE void aim(legs *next, const courses *all, int done) {
    ints y = all->y - all->slack + done * all->slope;
    ints band = lanes_min(y, y + (LEG - 1) * all->slope) >> (LATTICE_BITS + BAND_STEP_BITS);
    next->word = all->start + done + band * all->band_length;
    next->y = y - band * (BAND_STEP * LATTICE);
    next->met = lanes_of(0);
}

/* A bit for each ray. */
typedef struct contacts {
    uint64_t sure, possible, unfinished;
} contacts;

VECTOR_INLINE contacts tally(const courses *all, ints met, int done) {
    ints left = all->crossings - done;
    ints on_ray = ~lanes_shift_left(lanes_of(~0), lanes_min(left, lanes_of(LEG)));
    ints above = met & on_ray, below = (met >> LEG) & on_ray;
    ints possible = above | below, sure = (above & below) | (possible & all->exact);
    return (contacts){lanes_signs(sure > 0), lanes_signs(possible > 0), lanes_signs(left > LEG)};
}

VECTOR_INLINE uint64_t ends_in_cells(const uint32_t *cells, const courses *all) {
    return lanes_signs(lanes_shift_left(lanes_look_up(cells, all->from.word), all->from.row) |
                       lanes_shift_left(lanes_look_up(cells, all->to.word), all->to.row));
}

/* No processor can guess where a ray will end, and a wrong guess costs more than a leg. So the rays
 * all take each leg in turn, and drop out of a set as they end. */
VECTOR_INLINE contacts take_leg(const uint32_t *cells, const courses *all, int groups,
                                uint64_t going, int done) {
    legs next[MOST_GROUPS];
    for (int group = 0; group < groups; group++)
        aim(&next[group], &all[group], done);
    for (uint64_t each = going; each; each &= each - 1) {
        unsigned group = (unsigned)lowest_bit(each) / LANES,
                 lane = (unsigned)lowest_bit(each) % LANES;
        next[group].met[lane] = look_along_leg(cells + next[group].word[lane], next[group].y[lane],
                                               all[group].slope[lane], all[group].slack[lane]);
    }
    contacts found = {0};
    for (int group = groups - 1; group >= 0; group--) {
        contacts part = tally(&all[group], next[group].met, done);
        found = (contacts){found.sure << LANES | part.sure, found.possible << LANES | part.possible,
                           found.unfinished << LANES | part.unfinished};
    }
    return found;
}

/* The verdicts on some of the rays, if every one of these cells were a wall. */
static VECTOR_CODE verdicts follow(const uint32_t *cells, const courses *all, int groups,
                                   uint64_t asked) {
    uint64_t sure = 0, possible = 0;
    for (int group = 0; group < groups; group++)
        sure |= ends_in_cells(cells, &all[group]) << group * LANES;
    uint64_t going = asked & ~sure;
    for (int done = 0; going; done += LEG) {
        contacts found = take_leg(cells, all, groups, going, done);
        sure |= found.sure;
        possible |= found.possible;
        going &= found.unfinished & ~sure;
    }
    return (verdicts){asked & ~sure & ~possible, asked & ~sure & possible};
}

VECTOR_CODE verdicts ray_glance_batch(const grid *map, const ray *lines, int count) {
    courses all[MOST_GROUPS];
    uint64_t usual = 0, low = 0, asked = lowest_bits(count);
    int groups = 0;
    do {
        int first = groups * LANES;
        bundle rays = {lines + first, count - 1 - first};
        heights tall = heights_of(map, rays);
        usual |= (lanes_signs(set_out(&all[groups++], map, ends_of(map, rays))) & ~tall.odd)
                 << first;
        low |= tall.low << first;
    } while (groups * LANES < count);
    verdicts found = follow(map->opaque_bands.words, all, groups, asked & usual);
    low &= found.clear;
    if (low) low &= ~follow(map->raised_bands.words, all, groups, low).clear;
    return (verdicts){found.clear & ~low, found.doubtful | low | (asked & ~usual)};
}

#endif
