#include "net/past/replay.h"

#include "format/request.h"

bool replay_give_cue(Sim *sim, Cue cue, Text *why)
{
    json_t *request = json_loads(cue.request, 0, NULL);
    Arena arena = {0};
    Faults faults = {0};
    Command command;
    bool is_given = request_compile(sim_model(sim), request, &arena, &command, &faults);
    if (is_given) {
        command.player = cue.player;
        command.spares_others = cue.spares_others;
        is_given = sim_command(sim, &command, &(uint32_t){NONE}, why) == VERDICT_ACCEPTED;
    } else {
        faults_summarise(&faults, why);
    }
    faults_free(&faults);
    arena_free(&arena);
    json_decref(request);
    return is_given;
}

static void start_afresh(Replay *replay, Chapter *chapter)
{
    chapter_hold(chapter);
    sim_free(replay->sim);
    chapter_release(replay->chapter);
    replay->chapter = chapter;
    replay->sim = chapter_create_sim(chapter);
}

static void tick_from(Replay *replay, const Branch *branch, const Keyframe *keyframe)
{
    Chapter *chapter = branch_chapter(branch, keyframe->tick + 1);
    if (replay->chapter != chapter) {
        start_afresh(replay, chapter);
    }
    keyframe_restore(keyframe, replay->sim);
    sim_tick(replay->sim);
}

static void give_cues(Sim *sim, const Journal *journal)
{
    uint32_t end = journal_count_before(journal, sim_ticks(sim) + 1);
    for (uint32_t i = journal_count_before(journal, sim_ticks(sim)); i < end; i++) {
        Text why = {0};
        replay_give_cue(sim, journal_cue(journal, i), &why);
        ARRAY_FREE(&why);
    }
}

// The last one from before the moment `tick`, or NULL.
static const Keyframe *keyframe_before(const Branch *branch, uint32_t tick)
{
    uint32_t count = keyframes_count_before(&branch->keyframes, tick);
    return count > 0 ? branch->keyframes.items[count - 1] : NULL;
}

void replay_step(Replay *replay, const Branch *branch)
{
    uint32_t tick = sim_ticks(replay->sim);
    assert(tick < branch->last_tick);
    const Keyframe *keyframe = keyframe_before(branch, tick + 1);
    if (keyframe && keyframe->is_vital && keyframe->tick == tick) {
        tick_from(replay, branch, keyframe);
        replay->seam = text_string(&keyframe->seam);
    } else {
        give_cues(replay->sim, &branch->journal);
        sim_tick(replay->sim);
        replay->seam = NULL;
    }
}

static bool is_on_the_way(const Replay *replay, const Branch *branch, const Keyframe *keyframe,
                          uint32_t tick)
{
    uint32_t own_tick = replay->sim && replay->epoch == branch->epoch ? sim_ticks(replay->sim) : 0;
    return own_tick > (keyframe ? keyframe->tick : 0) && own_tick <= tick;
}

void replay_set_out(Replay *replay, const Branch *branch, uint32_t tick)
{
    const Keyframe *keyframe = keyframe_before(branch, tick);
    if (!is_on_the_way(replay, branch, keyframe, tick)) {
        if (keyframe) {
            tick_from(replay, branch, keyframe);
        } else {
            start_afresh(replay, branch_chapter(branch, 0));
        }
    }
    replay->epoch = branch->epoch;
}

void replay_free(Replay *replay)
{
    sim_free(replay->sim);
    chapter_release(replay->chapter);
    *replay = (Replay){0};
}
