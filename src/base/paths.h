/* Where files lie in a capture. "!" follows the name of a nested archive. */
#ifndef IBTRIAGE_BASE_PATHS_H
#define IBTRIAGE_BASE_PATHS_H

#include <stdbool.h>
#include <stddef.h>

/* With its last slash. */
size_t path_folder_length(const char *path);
bool paths_share_folder(const char *a, const char *b);
/* Higher the more of their folders two paths share. */
size_t path_nearness(const char *a, const char *b);

#endif
