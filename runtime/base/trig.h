/* Transcendental functions that give the same bits on every CPU. The C library's do not: it picks
 * different code where the CPU has fused multiply-add. Angles are in radians. Results are
 * within 4 units in the last place, and NaN, infinities and zeros are treated as in C. */
#ifndef SKULK_BASE_TRIG_H
#define SKULK_BASE_TRIG_H

#define PI 3.14159265358979323846

double portable_sin(double x);
double portable_cos(double x);
double portable_tan(double x);
double portable_asin(double x);
double portable_acos(double x);
double portable_atan2(double y, double x);
double portable_exp(double x);
double portable_log(double x);

/* These two are exact where the answer can be, as for 10^3 and for the log of 1000 to base 10. */
double portable_log_base(double x, double base);
double portable_pow(double x, double y);

#endif
