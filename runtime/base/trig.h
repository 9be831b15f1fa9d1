/* Transcendental functions that give the same bits on every CPU. The C library's do not: it picks
 * different code where the CPU has fused multiply-add. Angles are in radians. */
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
double portable_pow(double x, double y);

#endif
