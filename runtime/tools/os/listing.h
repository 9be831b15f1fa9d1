/* The names in a folder, in order. */
#ifndef SKULK_OS_LISTING_H
#define SKULK_OS_LISTING_H

typedef struct folder_names {
    char **names; /* without "." and ".." */
    int count;
    const char *fault; /* why it could not be read whole; or NULL */
} folder_names;

folder_names folder_names_read(const char *path);
void folder_names_free(folder_names *all);

#endif
