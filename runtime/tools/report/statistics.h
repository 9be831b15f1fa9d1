/* Estimates, each with its 95% confidence interval. NaN stands for what the runs cannot tell. */
#ifndef SKULK_REPORT_STATISTICS_H
#define SKULK_REPORT_STATISTICS_H

#include <jansson.h>

typedef struct estimate {
    double value, low, high;
} estimate;

/* Wilson's score interval. */
estimate estimate_share(double successes, double trials);

/* Of a Poisson count over some exposure, by Byar's approximation. */
estimate estimate_rate(double count, double exposure);

/* The time by which half of all trials have had an event. `times` is sorted, and holds only those
 * that had one. The interval is where Wilson's interval for the share so far includes a half. */
estimate estimate_median(const double *times, int count, int trials);

/* Two samples, some of whose members are paired. Ready to use when zeroed. */
typedef struct pairing {
    struct moments {
        double count, sum, squares;
    } before, after, paired_before, paired_after;
    double products;
} pairing;

/* Either may be NaN, and then the other has no partner. */
void pairing_add(pairing *both, double before, double after);

/* After less before, for samples of 0 and 1. This is Newcombe's score interval: his paired one if
 * all are paired, his unpaired one if none is, and in between if some are. */
estimate pairing_share_change(const pairing *both);

/* After less before, by Student's t. */
estimate pairing_mean_change(const pairing *both);

/* For sorting. NaN comes last. */
int compare_numbers(double a, double b);

/* An object of "value", "low" and "high", each a number or null. */
json_t *estimate_json(estimate found);

#endif
