// Deeds, rules, senses and the palette, as they are compiled.
#include "describe.h"
#include "support.h"

static void expect_rule(const Model *model, const char *name, const char *expected)
{
    const Rule *rule = model->rules;
    while (strcmp(rule->roles.name, name) != 0) {
        cr_assert(++rule < model->rules + model->rule_count, "no rule '%s'", name);
    }
    support_expect_text(describe_rule(model, rule), expected);
}

Test(minds, a_rules_clauses_are_parted_by_whom_they_read)
{
    Model *model = support_sampler("{}");
    expect_rule(model, "grumble",
                "sailor chorus other=sailor motive=order on=Boast on=grasp; <(self.ashore)>"
                " <!>(time,79200)>; <>(other.luck~self,self.luck)>;"
                " <idle(mate)> <!remembers:Boast(mate,other,60)>; <owes(self,mate)>;;"
                " { Chat a=self b=mate others=more}");
    expect_rule(model, "follow",
                "actor social on=line;; <near(self,there,5) | sees(self,there)>;;;;"
                " { Fetch who=self via=there}");
    model_free(model);
}

Test(minds, with_no_cast_the_owner_leads)
{
    Model *model = support_sampler("{}");
    expect_rule(model, "start",
                "sailor reflex only=hand_7 feels=touch feels=drop;;;;;;"
                " { sailor.Stretch user=self}");
    model_free(model);
}

Test(minds, an_episode_keeps_its_tree_and_its_hours)
{
    Model *model = support_sampler("{}");
    expect_rule(model, "carouse",
                "sailor social other=keg motive=thirst; <>=(time,32400)> <<(time,82800)>;"
                " <(other.full)> <!carried(other)>;;;"
                " <>=(time,32400)> <<(time,82800)> <!possessed(self)>;"
                " {and before:Fetch what=other who=self via=[3,3] { Roam who=self}"
                " {or {and { Roam who=self} { Rest who=self}}"
                " { <carries(self,other)> Boast to=clerk who=self}} after:Roam who=self}");
    model_free(model);
}

Test(minds, a_deed_is_for_good_and_for_all_unless_it_says_otherwise)
{
    Model *model = support_sampler("{}");
    support_expect_text(describe_seen(model, support_find(&model->event_names, "Fetch")),
                        "who global targets=0 lasts=-1 heard=0");
    support_expect_text(describe_seen(model, support_find(&model->event_names, "Boast")),
                        "who targeted targets=1 lasts=100 heard=12 luck=0.25 <(who.ashore)>");
    model_free(model);
}

Test(minds, sight_and_motives_come_from_the_type_unless_the_object_has_its_own)
{
    Model *model = support_sampler("{`objects`: {`hand_7`: {`sight`: {`range`: 3}}}}");
    const Object *hand = &model->objects[support_find(&model->object_names, "hand_7")];
    const Object *post = &model->objects[support_find(&model->object_names, "post_1")];
    cr_expect_eq(hand->sight.range_m, 3);
    cr_expect_float_eq(hand->sight.half_angle_cosine, 0.5, 1e-6);
    cr_expect_eq(hand->motive_count, 2);
    cr_expect_str_eq(names_get(&model->motive_names, hand->motives[1]), "thirst");
    cr_expect(post->sight.range_m == 10 && post->sight.half_angle_cosine <= -1);
    model_free(model);
}

Test(minds, a_supply_is_whole_though_other_names_sort_among_its_own)
{
    Model *model = support_sampler("{`objects`: {`rum_1b`: {`type`: `keg`}},"
                                   "`palette`: {`rum_1`: {`type`: `keg`}}}");
    Supply rum = model->supplies[support_find(&model->supply_names, "rum")];
    cr_expect_eq(rum.count, 2);
    cr_expect_str_eq(model_object_name(model, rum.first + 1), "rum_2");
    cr_expect_eq(model->supplies[support_find(&model->supply_names, "rum_1")].count, 8);
    model_free(model);
}
