#include "src/base/paths.h"

#include <string.h>

size_t path_folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

bool paths_share_folder(const char *a, const char *b)
{
    return path_folder_length(a) == path_folder_length(b) &&
           strncmp(a, b, path_folder_length(a)) == 0;
}

size_t path_nearness(const char *a, const char *b)
{
    size_t shared = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        shared = a[i] == '/' || a[i] == '!' ? i + 1 : shared;
    return 2 * shared + paths_share_folder(a, b);
}
