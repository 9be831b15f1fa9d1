/* MinGW's sqrt() uses the x87 unit and so rounds twice, which now and then changes the last bit.
 * Code that is not optimised calls it, Lua's included. This one takes its place at link time. */
#include <math.h>

#if defined(__MINGW32__) && defined(__SSE2__)
double sqrt(double x) {
    __asm__("sqrtsd %0, %0" : "+x"(x));
    return x;
}
#endif
