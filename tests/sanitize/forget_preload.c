/* Preloaded into Lua along with AddressSanitizer. Without it, every shell and tool that a test
 * starts would be preloaded too, and their leaks reported as ours. */
#include <stdlib.h>

__attribute__((constructor)) static void forget_preload(void) {
    unsetenv("LD_PRELOAD");
}
