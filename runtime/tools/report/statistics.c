#include "tools/report/statistics.h"

#include "tools/cli/program.h"

#include <math.h>

static const double Z = 1.959963984540054;
static const estimate UNKNOWN = {NAN, NAN, NAN};

estimate estimate_share(double successes, double trials) {
    if (trials == 0) return UNKNOWN;
    double centre = (successes + Z * Z / 2) / (trials + Z * Z);
    double half =
        Z * sqrt(successes * (trials - successes) / trials + Z * Z / 4) / (trials + Z * Z);
    return (estimate){successes / trials, fmax(centre - half, 0), fmin(centre + half, 1)};
}

static double byar(double count, double z) {
    return count > 0 ? count * pow(1 - 1 / (9 * count) + z / (3 * sqrt(count)), 3) : 0;
}

estimate estimate_rate(double count, double exposure) {
    if (exposure == 0) return UNKNOWN;
    return (estimate){count / exposure, byar(count, -Z) / exposure, byar(count + 1, Z) / exposure};
}

estimate estimate_median(const double *times, int count, int trials) {
    estimate median = UNKNOWN;
    for (int i = count - 1; i >= 0; i--) {
        estimate so_far = estimate_share(i + 1, trials);
        if (so_far.value >= 0.5) median.value = times[i];
        if (so_far.high >= 0.5) median.low = times[i];
        if (so_far.low >= 0.5) median.high = times[i];
    }
    /* So few trials cannot rule out any earlier time. */
    if (trials > 0 && estimate_share(0, trials).high >= 0.5) median.low = 0;
    return median;
}

static void add(struct moments *sample, double value) {
    sample->count++;
    sample->sum += value;
    sample->squares += value * value;
}

void pairing_add(pairing *both, double before, double after) {
    if (!isnan(before)) add(&both->before, before);
    if (!isnan(after)) add(&both->after, after);
    if (isnan(before) || isnan(after)) return;
    add(&both->paired_before, before);
    add(&both->paired_after, after);
    both->products += before * after;
}

/* The sum of squared deviations. */
static double scatter(struct moments sample) {
    return sample.count ? fmax(sample.squares - sample.sum * sample.sum / sample.count, 0) : 0;
}

/* Of the two means. A positive covariance is first shrunk by `correction`. */
static double correlation(const pairing *both, double correction) {
    double pairs = both->paired_before.count;
    double spread = sqrt(scatter(both->paired_before) * scatter(both->paired_after));
    if (pairs < 3 || spread == 0) return 0;
    double shared = both->products - both->paired_before.sum * both->paired_after.sum / pairs;
    if (shared > 0) shared = fmax(shared - correction, 0);
    return shared / spread * pairs / sqrt(both->before.count * both->after.count);
}

static double combine(double a, double b, double correlated) {
    return sqrt(fmax(a * a + b * b - 2 * correlated * a * b, 0));
}

estimate pairing_share_change(const pairing *both) {
    if (both->before.count == 0 || both->after.count == 0) return UNKNOWN;
    estimate was = estimate_share(both->before.sum, both->before.count);
    estimate is = estimate_share(both->after.sum, both->after.count);
    double change = is.value - was.value, phi = correlation(both, 0.5);
    return (estimate){change, change - combine(is.value - is.low, was.high - was.value, phi),
                      change + combine(is.high - is.value, was.value - was.low, phi)};
}

/* Past the table, the Cornish-Fisher series is within 0.3%. */
static double student(int freedom) {
    static const double FEW[] = {12.706, 4.303, 3.182, 2.776, 2.571};
    if (freedom <= LENGTH(FEW)) return FEW[freedom - 1];
    return Z + (pow(Z, 3) + Z) / (4.0 * freedom) +
           (5 * pow(Z, 5) + 16 * pow(Z, 3) + 3 * Z) / (96.0 * freedom * freedom);
}

static double standard_error(struct moments sample) {
    return sqrt(scatter(sample) / (sample.count - 1) / sample.count);
}

estimate pairing_mean_change(const pairing *both) {
    double fewest = fmin(both->before.count, both->after.count);
    if (fewest == 0) return UNKNOWN;
    double change = both->after.sum / both->after.count - both->before.sum / both->before.count;
    if (fewest == 1) return (estimate){change, NAN, NAN};
    double half =
        student((int)fewest - 1) *
        combine(standard_error(both->before), standard_error(both->after), correlation(both, 0));
    return (estimate){change, change - half, change + half};
}

int compare_numbers(double a, double b) {
    if (isnan(a) || isnan(b)) return !!isnan(a) - !!isnan(b);
    return (a > b) - (a < b);
}

static json_t *figure(double number) {
    return isfinite(number) ? json_real(round(number * 1e4) / 1e4 + 0.0) : json_null();
}

json_t *estimate_json(estimate found) {
    return json_pack("{so so so}", "value", figure(found.value), "low", figure(found.low), "high",
                     figure(found.high));
}
