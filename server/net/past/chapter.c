#include "net/past/chapter.h"

#include "base/memory.h"

Chapter *chapter_create(const Chapter *pattern)
{
    Chapter *chapter = MEMORY_NEW(Chapter, 1);
    *chapter = *pattern;
    atomic_init(&chapter->holders, 1);
    edition_hold(chapter->edition);
    chapter->scene = memory_strdup(pattern->scene);
    chapter->bytes = edition_weigh(chapter->edition) + strlen(chapter->scene);
    return chapter;
}

Chapter *chapter_restart(const Chapter *chapter, uint32_t tick, uint64_t seed)
{
    return chapter_create(&(Chapter){
        .tick = tick,
        .rev = chapter->rev,
        .seed = seed,
        .renaming_count = chapter->renaming_count,
        .edition = chapter->edition,
        .scene = chapter->scene,
    });
}

Chapter *chapter_hold(Chapter *chapter)
{
    if (chapter) {
        atomic_fetch_add(&chapter->holders, 1);
    }
    return chapter;
}

void chapter_release(Chapter *chapter)
{
    if (chapter && atomic_fetch_sub(&chapter->holders, 1) == 1) {
        edition_release(chapter->edition);
        free((char *)chapter->scene);
        free(chapter);
    }
}

Sim *chapter_create_sim(const Chapter *chapter)
{
    return load_create_sim(&chapter->edition->loaded, chapter->seed);
}
