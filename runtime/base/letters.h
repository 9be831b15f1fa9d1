/* What ISO C lacks for strings. Only the ASCII letters have a case, whatever the locale. */
#ifndef SKULK_BASE_LETTERS_H
#define SKULK_BASE_LETTERS_H

#include <stddef.h>
#include <stdint.h>

static inline size_t length_up_to(const char *text, size_t most) {
    size_t length = 0;
    while (length < most && text[length])
        length++;
    return length;
}

static inline int small_letter(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter;
}

/* As strncmp and strcmp. */
static inline int caseless_order_up_to(const char *a, const char *b, size_t most) {
    for (size_t i = 0; i < most; i++) {
        int order = small_letter(a[i]) - small_letter(b[i]);
        if (order || !a[i]) return order;
    }
    return 0;
}

static inline int caseless_order(const char *a, const char *b) {
    return caseless_order_up_to(a, b, SIZE_MAX);
}

#endif
