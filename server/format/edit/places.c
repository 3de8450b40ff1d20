#include "format/edit/places.h"

enum {
    MOST_PLACES = 1000 // beyond which one stands for all, to bound the work
};

static bool resizes_list(Change change)
{
    return json_is_integer(path_last(change.path)) && !(change.old && change.new);
}

// The change adds or removes an element of a list that the place lies in.
static bool pass_resize(WrittenPlace *place, Change change)
{
    size_t length = json_array_size(change.path);
    json_int_t ours = json_integer_value(json_array_get(place->path, length - 1));
    json_int_t theirs = json_integer_value(path_last(change.path));
    bool is_gone = place->gone_depth == length;
    if (theirs == ours && is_gone) {
        place->gone_depth = change.new ? 0 : length; // an undo puts it back
    } else if (theirs == ours && change.old) {
        place->gone_depth = length;
        return true;
    } else if (theirs <= ours) {
        json_array_set_new(place->path, length - 1, json_integer(ours + (change.new ? 1 : -1)));
    }
    return false;
}

static bool pass(WrittenPlace *place, Change change)
{
    size_t shared = path_count_shared(place->path, change.path);
    size_t length = json_array_size(change.path);
    if (resizes_list(change) && shared + 1 >= length &&
        json_is_integer(json_array_get(place->path, length - 1))) {
        return pass_resize(place, change);
    }
    return !place->gone_depth && (shared == length || shared == json_array_size(place->path));
}

static json_t *pass_all(Places *places, Change change)
{
    json_t *touched = NULL;
    ARRAY_EACH (WrittenPlace, place, places) {
        touched = pass(place, change) ? place->path : touched;
    }
    return touched;
}

static json_t *path_around(const json_t *changes)
{
    json_t *path = json_copy(changes_get(changes, 0).path);
    for (size_t i = 1; i < json_array_size(changes); i++) {
        while (path_count_shared(path, changes_get(changes, i).path) < json_array_size(path)) {
            path_pop(path);
        }
    }
    return path;
}

Places places_of(const json_t *changes)
{
    Places places = {0};
    if (json_array_size(changes) > MOST_PLACES) {
        ARRAY_PUSH(&places, (WrittenPlace){path_around(changes)});
        return places;
    }
    for (size_t i = 0; i < json_array_size(changes); i++) {
        Change change = changes_get(changes, i);
        if (resizes_list(change)) {
            pass_all(&places, change);
        }
        // An element that is removed leaves no place behind.
        if (change.new || !resizes_list(change)) {
            ARRAY_PUSH(&places, (WrittenPlace){json_copy(change.path)});
        }
    }
    return places;
}

json_t *places_pass(Places *places, const json_t *changes)
{
    json_t *first = NULL;
    for (size_t i = 0; i < json_array_size(changes); i++) {
        json_t *touched = pass_all(places, changes_get(changes, i));
        first = first ? first : touched;
    }
    return first;
}

void places_free(Places *places)
{
    ARRAY_EACH (WrittenPlace, place, places) {
        json_decref(place->path);
    }
    ARRAY_FREE(places);
}
