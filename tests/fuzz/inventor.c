#include "fuzz/quill.h"

enum {
    CROWDS = 3,
    STOOLS = 3,
    AFFORDANCES = 3,
    TREE_DEPTH = 4,
    MOST_STEPS = 6,
};

// The names that a tree may use. Any but `actor` may be NULL.
typedef struct {
    const char *actor; // under control
    const char *other;
    const char *stool;
    const char *many;
    bool controls_other;
} Reach;

typedef struct {
    const char *roles;
    Reach reach;
    bool has_crowd;
} Shape;

// Event n has shape n, round and round. Only those of the first round go in mixes.
static const Shape shapes[EVENT_SHAPES] = {
    {"'a': 'person'", {"a"}},
    {"'a': 'person', 'b': 'person'", {"a", "b", .controls_other = true}},
    {"'a': 'person', 'b': 'passive person'", {"a", "b"}},
    {"'a': 'person', 's': 'stool'", {"a", .stool = "s"}},
    {"'a': 'person', 'g': '1..4 person'", {"a", .many = "g"}},
    {"'a': 'person', 'c': 'crowd'", {"a", .many = "c"}, true},
    {"'a': 'person', 'b': 'passive person', 'c': 'crowd'", {"a", "b", .many = "c"}, true},
};

static void write_box(Inventor *inventor, uint32_t most_m, const char *rest)
{
    uint32_t x = BELOW(WIDTH_M - 2);
    uint32_t y = BELOW(DEPTH_M - 2);
    uint32_t east = x + 1 + BELOW(most_m);
    uint32_t north = y + 1 + BELOW(most_m);
    WRITE("{'polygon': [[%u, %u], [%u, %u], [%u, %u], [%u, %u]]%s}", x, y, east, y, east, north, x,
          north, rest);
}

static void write_condition(Inventor *inventor, Reach reach)
{
    WRITE("%s", ANY_OF("", "not ", "not "));
    if (reach.other && BELOW(2)) {
        WRITE("%s(%s, %s)", ANY_OF("likes", "near", "sees"), reach.actor, reach.other);
    } else {
        WRITE("%s.%s", reach.actor, ANY_OF("glad", "sore", "seated", "coins > 2"));
    }
}

static void write_pair_leaf(Inventor *inventor, Reach reach)
{
    if (BELOW(3) == 0) {
        WRITE("'%s: Do%u %s'", reach.actor, BELOW(AFFORDANCES), reach.other);
    } else if (BELOW(4) == 0) {
        WRITE("'%s likes(%s, %s)'", ANY_OF("set", "clear"), reach.actor, reach.other);
    } else {
        WRITE("'%s: %s %s'", reach.actor,
              ANY_OF("approach", "face", "look_at", "leave", "back_away", "flee", "accompany",
                     "surround", "queue"),
              reach.other);
    }
}

static void write_leaf(Inventor *inventor, Reach reach)
{
    if (reach.other && BELOW(3) == 0) {
        write_pair_leaf(inventor, reach);
        return;
    }
    switch (BELOW(8)) {
    case 0:
        WRITE("'%s: go_to ", reach.actor);
        quill_point(inventor);
        WRITE("'");
        break;
    case 1:
        WRITE("'%s ", ANY_OF("set", "clear"));
        WRITE("%s.%s'", reach.actor, ANY_OF("glad", "sore", "seated"));
        break;
    case 2:
        WRITE("'%s ", ANY_OF("check", "until"));
        write_condition(inventor, reach);
        WRITE("'");
        break;
    case 3:
        WRITE(reach.stool ? "'%s: Perch s'" : "'%s: hold cup'", reach.actor);
        break;
    case 4:
        WRITE("'wait %s'", ANY_OF("0s", "0.05s", "0.5s", "0s..3s", "30s"));
        break;
    default:
        WRITE("'%s: %s'", reach.actor,
              ANY_OF("wander", "wander zone_0 run", "play wave 0.3s", "play talk 1s..2s", "stow",
                     "take ball_1", "put_down", "vanish", "vanish ball_1"));
        break;
    }
}

static void write_tree(Inventor *inventor, Reach reach, int depth);

static void write_children(Inventor *inventor, Reach reach, int depth)
{
    WRITE("[");
    for (uint32_t left = 1 + BELOW(3); left > 0; left--) {
        write_tree(inventor, reach, depth - 1);
        WRITE("%s", left > 1 ? ", " : "]");
    }
}

static void write_cleanup(Inventor *inventor, Reach reach, int depth)
{
    uint32_t number = inventor->cleanup_count++;
    WRITE("{'before': ['%s: say \\'in %u\\' 0s', ", reach.actor, number);
    write_tree(inventor, reach, depth - 2);
    WRITE("], 'do': ");
    write_children(inventor, reach, depth);
    WRITE(", 'deadline': '1s', 'after': [");
    write_tree(inventor, reach, depth - 2);
    WRITE(", '%s: say \\'out %u\\' 0s']}", reach.actor, number);
}

static void write_each(Inventor *inventor, Reach reach, int depth)
{
    WRITE("{'each': '%s', 'as': 'one', 'type': 'person', %s'do': ", reach.many,
          ANY_OF("", "", "'latecomers': true, ", "'in_turn': true, "));
    write_children(inventor, (Reach){"one", reach.actor}, depth);
    WRITE("}");
}

static void write_tree(Inventor *inventor, Reach reach, int depth)
{
    if (reach.controls_other && BELOW(2)) {
        reach = (Reach){reach.other, reach.actor, .controls_other = true};
    }
    uint32_t kind = depth <= 0 ? 0 : BELOW(reach.many ? 12 : 7);
    if (kind == 0) {
        write_leaf(inventor, reach);
    } else if (kind <= 2) {
        write_cleanup(inventor, reach, depth);
    } else if (kind <= 5) {
        WRITE("{%s: ", ANY_OF("'sequence'", "'select'", "'shuffle'", "'pick'", "'parallel'",
                              "'race'", "'repeat'", "'try'", "'repeat': 2, 'do'",
                              "'timeout': '1s', 'do'", "'for': '2s', 'do'"));
        write_children(inventor, reach, depth);
        WRITE("}");
    } else if (kind == 6) {
        bool is_guard = BELOW(2);
        WRITE("{'%s': '", is_guard ? "while" : "if");
        write_condition(inventor, reach);
        WRITE("', '%s': ", is_guard ? "do" : "then");
        write_children(inventor, reach, depth);
        WRITE("}");
    } else if (kind == 7) {
        WRITE(BELOW(2) ? "'%s: Nod a'" : "'a: Nod %s'", reach.many);
    } else {
        write_each(inventor, reach, depth);
    }
}

static void write_types(Inventor *inventor)
{
    WRITE("'types': {'person': {'is': 'actor', 'motives': 'play', 'routine': %s, ",
          ANY_OF("[]", "'E0'"));
    WRITE("'state': {'glad': false, 'sore': false, 'seated': false, 'coins': {'between': [0, 4]}}, "
          "'shows': {'seated': {'posture': 'sit'}, 'sore': {'drops': 'hat'}}, "
          "'affordances': {'Nod': {'do': ['face owner', 'play nod 0.5s']}");
    for (int i = 0; i < AFFORDANCES; i++) {
        // One affordance may use another, or itself: in a hurry, that runs into the runner's
        // limits.
        WRITE(", 'Do%d': {'do': ['wait 0.2s', ", i);
        write_tree(inventor, (Reach){"user", "owner"}, 2);
        WRITE("]}");
    }
    WRITE("}}, 'stool': {'footprint': [0.5, 0.5], 'state': {'taken': false}, 'affordances': "
          "{'Perch': "
          "{'do': ['set owner.taken', 'stand_at owner.front', 'set user.seated', 'wait 1s']}}}}, ");
}

static void write_event(Inventor *inventor, uint32_t number)
{
    const Shape *shape = &shapes[number % COUNT_OF(shapes)];
    WRITE("%s'E%u': {'roles': {%s}, 'do': ", number ? ", " : "", number, shape->roles);
    write_tree(inventor, shape->reach, TREE_DEPTH);
    if (BELOW(3) == 0) {
        WRITE(", 'pre': '");
        write_condition(inventor, shape->reach);
        WRITE("'");
    }
    if (number == 0 || BELOW(3) == 0) {
        quill_seen(inventor);
    }
    if (number >= COUNT_OF(shapes)) {
        WRITE(", 'post': '%s'",
              ANY_OF("a.glad", "not a.glad", "a.sore", "not a.seated", "a.coins += 1"));
    }
    WRITE("}");
}

static void write_crowd(Inventor *inventor, uint32_t number)
{
    WRITE("%s'crowd_%u': {'zone': 'zone_%u', ", number ? ", " : "", number, number);
    WRITE("'members': '%s', ", ANY_OF("static", "dynamic"));
    WRITE("'every': '%s', ", ANY_OF("0.05s", "0.5s", "3s"));
    WRITE("'threshold': %s, 'mix': {", ANY_OF("0", "0.5"));
    for (size_t event = 0; !shapes[event].has_crowd; event++) {
        WRITE("%s'E%zu': %u", event ? ", " : "", event, BELOW(3));
    }
    WRITE("}, 'shifts': {'cheer': {'when': 'p_1.glad', 'mix': {'E1': 1}}}}");
}

void inventor_world(Inventor *inventor)
{
    inventor->text.count = 0;
    inventor->people_count = 3 + BELOW(25);
    WRITE("{'walkon': 1, 'seed': %u, 'ground': {'size': [%d, %d], 'obstacles': {", BELOW(1000),
          WIDTH_M, DEPTH_M);
    for (uint32_t left = BELOW(6); left > 0; left--) {
        WRITE("'wall_%u': ", left);
        write_box(inventor, 7, BELOW(2) ? ", 'height': 0.5" : "");
        WRITE("%s", left > 1 ? ", " : "");
    }
    WRITE("}}, 'zones': {");
    for (uint32_t i = 0; i < CROWDS; i++) {
        WRITE("%s'zone_%u': ", i ? ", " : "", i);
        write_box(inventor, WIDTH_M, i ? "" : ", 'context': {'coins': 2}");
    }
    WRITE("}, ");
    write_types(inventor);
    WRITE("'objects': {'p': {'type': 'person', 'count': %u}, 'stool': {'type': 'stool', 'count': "
          "%d}}, "
          "'relations': {'likes': [['p_1', 'p_2'], ['p_3', 'p_1']]}, 'events': {",
          inventor->people_count, STOOLS);
    for (uint32_t i = 0; i < INVENTED_EVENTS; i++) {
        write_event(inventor, i);
    }
    WRITE("}, 'crowds': {");
    for (uint32_t i = 0; i < CROWDS; i++) {
        write_crowd(inventor, i);
    }
    WRITE("}, ");
    quill_minds(inventor);
    WRITE("}");
}

static void write_order(Inventor *inventor, bool has_variables)
{
    uint32_t event = BELOW(INVENTED_EVENTS);
    const Shape *shape = &shapes[event % COUNT_OF(shapes)];
    // A few people get most of the parts, so that they are fought over.
    uint32_t lead = BELOW(BELOW(2) ? 3 : inventor->people_count);
    WRITE("'event': 'E%u', 'cast': {", event);
    if (BELOW(5) == 0) {
        WRITE("%s}", has_variables ? ANY_OF("'a': '?x'", "'a': '?y'") : "");
        return;
    }
    WRITE("'a': 'p_%u'", lead + 1);
    if (shape->reach.other && BELOW(2)) {
        WRITE(", 'b': 'p_%u'",
              (lead + 1 + BELOW(inventor->people_count - 1)) % inventor->people_count + 1);
    }
    if (shape->has_crowd) {
        WRITE(", 'c': 'crowd_%u'", BELOW(CROWDS));
    }
    WRITE("}");
}

void quill_arc(Inventor *inventor)
{
    WRITE("{'op': 'play_arc', 'name': 'arc_%u', 'arc': {", BELOW(4));
    WRITE("'protected': %s, ", ANY_OF("false", "false", "true"));
    WRITE("'patience': 3, %s'steps': {", ANY_OF("", "", "'goal': 'p_2.glad or not p_1.sore', "));
    uint32_t beat = 1;
    for (uint32_t step = 0, count = 1 + BELOW(MOST_STEPS); step < count; step++) {
        WRITE("%s's%u': {'on_fail': '%s', ", step ? ", " : "", step,
              ANY_OF("repair", "retry", "skip", "skip", "abort"));
        WRITE("%s", ANY_OF("", "", "", "'at': 2, "));
        if (step > 0 && BELOW(2)) {
            WRITE("'%s': 's%u', ", ANY_OF("after", "ends_with"), step - 1);
        } else {
            beat += BELOW(2);
            WRITE("'beat': %u, ", beat);
        }
        write_order(inventor, true);
        WRITE("}");
    }
    WRITE("}}}");
}

void inventor_request(Inventor *inventor)
{
    inventor->text.count = 0;
    uint32_t kind = BELOW(20);
    if (kind >= 10) {
        quill_play(inventor);
    } else if (kind < 2) {
        quill_arc(inventor);
    } else if (kind == 2) {
        WRITE("{'op': 'stop'%s}",
              ANY_OF("", ", 'arc': 'arc_0'", ", 'arc': 'arc_1'", ", 'actor': 'p_1'"));
    } else {
        WRITE("{'op': 'command', 'level': '%s', ",
              ANY_OF("routine", "individual", "crowd", "social", "chorus", "story", "command",
                     "command", "reflex"));
        write_order(inventor, false);
        WRITE("}");
    }
}
