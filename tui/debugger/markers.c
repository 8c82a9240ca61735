#include "debugger/markers.h"

#include "debugger/breakpoints.h"

static void clear_bookmark(void *bookmark) {
    g_free(((Bookmark *)bookmark)->name);
}

void markers_init(Markers *markers) {
    *markers = (Markers){breakpoints_create(), g_array_new(false, false, sizeof(Bookmark))};
    g_array_set_clear_func(markers->bookmarks, clear_bookmark);
}

void markers_free(Markers *markers) {
    g_array_unref(markers->breakpoints);
    g_array_unref(markers->bookmarks);
}

Bookmark *markers_find_bookmark(const Markers *markers, const char *name) {
    for (guint i = 0; i < markers->bookmarks->len; i++)
        if (g_str_equal(g_array_index(markers->bookmarks, Bookmark, i).name, name))
            return &g_array_index(markers->bookmarks, Bookmark, i);
    return NULL;
}

void markers_remove_bookmarks_after(Markers *markers, uint64_t position_index) {
    for (guint i = markers->bookmarks->len; i-- > 0;)
        if (g_array_index(markers->bookmarks, Bookmark, i).position.position_index > position_index)
            g_array_remove_index(markers->bookmarks, i);
}
