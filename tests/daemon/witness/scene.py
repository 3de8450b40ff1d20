"""A scene and what stands in it, as protocol/pushes.md describes them."""

from dataclasses import dataclass, field
from typing import Any

from frames import LABELS, Decoder, Packed

Json = dict[str, Any]


class Scene:
    def __init__(self, data: Json) -> None:
        self.data = data
        self.symbols: list[str] = list(data["symbols"])
        self.objects = [one for entry in data["objects"] for one in members(entry)]
        self.decoder = Decoder(data["actor_count"])

    def look(self, thing: Json) -> Json:
        return (self.data["types"][thing["type"]]["look"] or {}) | (thing.get("look") or {})

    def unpack(self) -> dict[str, Json]:
        """The decoder's actors, by name, as a JSON frame has them but for their motion."""
        actors = map(self._describe, self.decoder.actors)
        return {actor["name"]: actor for actor in actors}

    def _describe(self, actor: Packed) -> Json:
        result = {
            "name": self.objects[actor.id]["name"],
            "x": actor.x / 100,
            "y": actor.y / 100,
            "heading": actor.heading,
        }
        for label, index in zip(LABELS, actor.labels):
            if index >= 0:
                result[label] = self._name(label, index)
        return result

    def _name(self, label: str, index: int) -> Any:
        if label == "gaze":
            return self.objects[index]["name"]
        return self.data["levels"][index] if label == "level" else self.symbols[index]


def members(entry: Json) -> list[Json]:
    if "count" not in entry:
        return [entry]
    numbers = range(entry["first"], entry["first"] + entry["count"])
    return [entry | {"name": f"{entry['name']}_{number}"} for number in numbers]


@dataclass
class Moment:
    """All that there is to draw, live or from a take."""

    scene: Scene
    tick: int = 0
    actors: dict[str, Json] = field(default_factory=dict)
    things: list[Json] = field(default_factory=list)
    props: list[Json] = field(default_factory=list)
    arcs: list[Json] = field(default_factory=list)
