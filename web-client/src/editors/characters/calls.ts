// The events that a rule starts.
import { paramsOf, type Role, rolesOf } from "../../editing/catalogue";
import type { Call, EpisodeEntry, ReactionEntry } from "../../editing/format";
import { useWorld } from "../../studio/hooks";
import { roleOf, type Vocabulary } from "../phrases/scope";
import { useVocabulary } from "../phrases/vocabulary";
import { couldBe, samplesFor } from "../sheets/choices";

export type Rule = Partial<ReactionEntry & EpisodeEntry>;

export function useRuleWords(rule: Rule): Vocabulary {
  const { scene } = useWorld();
  const owner = rule.for ?? "actor";
  const type = Object.hasOwn(scene.types, owner)
    ? owner
    : scene.objects.find(({ name }) => name === owner)?.type;
  return useVocabulary({
    roles: [
      roleOf("self", type ?? owner),
      roleOf("other", rule.other ?? "any"),
      ...rolesOf({ roles: rule.recruit }),
    ],
    params: [{ name: "there", kind: "point" }],
  });
}

export function asCall(call: string | Call): Call {
  return typeof call === "string" ? { event: call } : call;
}

/** The role that `self` takes when a call has no cast. */
export function leadOf(words: Vocabulary, event: string): Role | undefined {
  return rolesOf(words.catalogue.event(event)).find(
    ({ type, passive, implicit, group }) =>
      !passive && !implicit && !group && couldBe(words, words.roles[0].type, type),
  );
}

/** A sound call, in which `self` leads. With `meetsOther`, `other` takes the next role. */
export function callTo(words: Vocabulary, event: string, meetsOther = false): Call {
  const entry = words.catalogue.event(event);
  const lead = leadOf(words, event);
  const partner = rolesOf(entry).find(
    ({ name, type, implicit, group }) =>
      name !== lead?.name &&
      !implicit &&
      (group?.[0] ?? 1) <= 1 &&
      (type === "any" || words.catalogue.isA(type, "actor") || words.roles[1].type !== "any") &&
      couldBe(words, words.roles[1].type, type),
  );
  const samples = samplesFor(words, paramsOf(entry));
  return {
    event,
    ...(meetsOther &&
      lead &&
      partner && { cast: { [lead.name]: "self", [partner.name]: "other" } }),
    ...(samples.length > 0 && { with: Object.fromEntries(samples) }),
  };
}

export function isAboutOther({ on, feels, other }: Rule): boolean {
  return Boolean(other ?? (feels ? undefined : on !== "line" && on));
}

/** The world's events and affordances, with those that `self` can lead first. */
export function eventOptions(words: Vocabulary): { value: string; hint: string; group: string }[] {
  const { events, affordanceEvents } = words.catalogue;
  const options = [...events, ...affordanceEvents].map(([value, { about }]) => ({
    value,
    hint: about ?? "",
    group: affordanceEvents.has(value)
      ? "Affordances"
      : leadOf(words, value)
        ? "Events"
        : "For others",
  }));
  return ["Events", "For others", "Affordances"].flatMap((group) =>
    options
      .filter((option) => option.group === group)
      .sort((a, b) => a.value.localeCompare(b.value)),
  );
}

/** Something harmless to begin with: an event for one, which changes nothing if there is such. */
export function starterIn(words: Vocabulary): Call | undefined {
  const events = [...words.catalogue.events].filter(([name]) => leadOf(words, name));
  const simple = events.filter(([, entry]) => rolesOf(entry).length === 1 && !entry.post);
  const [name] = simple.find(([each]) => each === "LookAround") ?? simple[0] ?? events[0] ?? [];
  return name === undefined ? undefined : callTo(words, name);
}
