#include "fuzz/quill.h"

enum {
    MOST_RULES = 6,
    EPISODE_DEPTH = 3,
};

void quill_seen(Inventor *inventor)
{
    WRITE(", 'seen': {'by': 'a', 'scope': '%s', ", ANY_OF("global", "targeted", "neutral"));
    WRITE("'change': {'coins': %s}", ANY_OF("-0.6", "0.3"));
    WRITE("%s}", ANY_OF("", ", 'heard': 30", ", 'lasts': '2s'", ", 'while': 'a.glad'"));
}

static void write_clause(Inventor *inventor)
{
    WRITE("'%s", ANY_OF("", "not "));
    WRITE("%s'", ANY_OF("self.glad", "self.sore", "other.glad", "other.seated", "idle(self)",
                        "opinion(self, other, coins) < 0.6", "remembers(self, other)",
                        "remembers(self, other, E0, 5s)", "near(self, other, 4)",
                        "likes(self, other)", "possessed(other)", "doing(other, E1)",
                        "targets(other, self)", "carried(self)", "p_1.glad", "mate.sore"));
}

static void write_errand(Inventor *inventor)
{
    static const char *const casts[] = {
        "'a': 'self'",
        "'a': 'self', 'b': 'other'",
        "'a': 'self', 'b': 'other'",
        "'a': 'mate'",
        "'a': 'self', 'g': ['mate', 'more']",
        "'a': 'p_2'",
        "'a': 'self', 'b': 'mate'",
    };
    _Static_assert(COUNT_OF(casts) == EVENT_SHAPES, "a cast for each shape");
    uint32_t event = BELOW(INVENTED_EVENTS);
    WRITE("'event': 'E%u', 'cast': {%s}", event, casts[event % EVENT_SHAPES]);
}

static void write_passage(Inventor *inventor, int depth)
{
    WRITE("{");
    for (int i = 0; i < 2; i++) {
        if (BELOW(3) == 0) {
            WRITE("'%s': {", i ? "after" : "before");
            write_errand(inventor);
            WRITE("}, ");
        }
    }
    if (BELOW(5) == 0) {
        WRITE("'when': ");
        write_clause(inventor);
        WRITE(", ");
    }
    if (depth == 0 || BELOW(3) == 0) {
        write_errand(inventor);
    } else {
        WRITE("'%s': [", ANY_OF("and", "or"));
        for (uint32_t left = 1 + BELOW(3); left > 0; left--) {
            write_passage(inventor, depth - 1);
            WRITE("%s", left > 1 ? ", " : "]");
        }
    }
    WRITE("}");
}

static void write_rule(Inventor *inventor, uint32_t number, bool is_episode)
{
    WRITE("'r%u': {'for': 'person', 'other': 'person', 'recruit': {'mate': 'person', 'more': '0..2 "
          "person'}, ",
          number);
    WRITE("'level': '%s', ", ANY_OF("individual", "social", "social", "chorus", "reflex"));
    WRITE("'cooldown': '%s', ", ANY_OF("0s", "2s", "10s"));
    WRITE("%s",
          ANY_OF("", "", "", "'on': 'E0', ", "'on': ['touch', 'drop'], ",
                 "'feels': ['grasp', 'drop'], ", "'chance': 0.3, ", "'prefer': 'other.sore', "));
    WRITE("'when': [");
    for (uint32_t left = BELOW(3); left > 0; left--) {
        write_clause(inventor);
        WRITE("%s", left > 1 ? ", " : "");
    }
    WRITE("], ");
    if (is_episode) {
        WRITE("%s", ANY_OF("", "'motive': 'play', ", "'motive': 'order', ",
                           "'while': 'not self.sore', "));
        WRITE("'patience': 2, 'tree': ");
        write_passage(inventor, EPISODE_DEPTH);
    } else {
        write_errand(inventor);
    }
    WRITE("}");
}

void quill_minds(Inventor *inventor)
{
    WRITE("'palette': {'ball': {'type': 'any', 'count': 2}, 'temp': {'type': 'person', 'count': "
          "2}}, 'feelings': {'coins': {'order': 0.5}}");
    for (int is_episode = 0; is_episode < 2; is_episode++) {
        WRITE(", '%s': {", is_episode ? "episodes" : "reactions");
        for (uint32_t left = BELOW(MOST_RULES); left > 0; left--) {
            write_rule(inventor, left, is_episode);
            WRITE("%s", left > 1 ? ", " : "");
        }
        WRITE("}");
    }
}

// Comings outnumber goings, or the world would empty.
static void write_engine_request(Inventor *inventor, const char *actor, const char *object)
{
    switch (BELOW(10)) {
    case 0:
        WRITE("{'op': 'remove', 'actor': '%s'}", actor);
        return;
    case 1:
    case 2:
        WRITE("{'op': 'spawn', 'actor': '%s', 'at': ", actor);
        break;
    case 3:
        WRITE("{%s, 'at': ",
              ANY_OF("'op': 'spawn', 'from': 'temp'", "'op': 'add', 'thing': 'temp'"));
        break;
    case 4:
        WRITE("{'op': 'stimulus', 'event': 'E0', 'target': '%s', %s'at': ", object,
              ANY_OF("", "'by': 'p_1', ", "'by': 'temp_1', 'heard': 30, "));
        break;
    case 5:
        WRITE("{'op': 'possess', 'actor': '%s', 'keep': true}", actor);
        return;
    default:
        WRITE("{'op': 'drive', 'actor': '%s', %s'at': ", actor,
              ANY_OF("", "'velocity': [1, 2], ", "'velocity': [-30, 0], 'heading': 10, ",
                     "'clip': 'hop', "));
        break;
    }
    quill_point(inventor);
    WRITE("}");
}

void quill_play(Inventor *inventor)
{
    const char *actor = ANY_OF("p_1", "p_2", "p_3", "temp_1");
    const char *object = ANY_OF("p_1", "p_2", "ball_1", "stool_1");
    if (BELOW(2)) {
        write_engine_request(inventor, actor, object);
        return;
    }
    switch (BELOW(8)) {
    case 0:
        WRITE("{'op': '%s', 'actor': '%s'}", ANY_OF("possess", "possess", "release"), actor);
        return;
    case 1:
        WRITE("%s",
              ANY_OF("{'op': 'release'}", "{'op': 'draw', 'points': [[2, 2], [9, 9], [20, 3]]}"));
        return;
    case 2:
        WRITE("{'op': 'walk', 'actor': '%s'%s}", actor,
              ANY_OF("", ", 'heading': 45", ", 'heading': 200, 'pace': 'run'"));
        return;
    case 3:
        WRITE("{'op': '%s', 'object': '%s'}", ANY_OF("touch", "grasp", "grasp", "drop"), object);
        return;
    case 4:
        WRITE("{'op': 'walk', 'actor': '%s', 'to': ", actor);
        break;
    case 5:
        WRITE("{'op': 'add', 'thing': 'ball', 'at': ");
        break;
    case 6:
        WRITE("{'op': 'carry', 'object': '%s', 'to': ", object);
        break;
    default:
        WRITE("{'op': 'drop', 'object': '%s', 'at': ", object);
        break;
    }
    quill_point(inventor);
    WRITE("}");
}
