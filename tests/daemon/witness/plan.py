"""Draws a world from above, north up: `python3 plan.py HOST:PORT WORLD > plan.svg`."""

import math
import sys
from typing import Any
from xml.etree import ElementTree

from client import Client
from scene import Json, Moment

Point = list[float]


class Plan:
    """Each shape has the `class` of what it shows, and its name as a `title`."""

    def __init__(self, now: Moment, goals: dict[str, Point]) -> None:
        width, depth = now.scene.data["ground"]["size"]
        box = f"0 {-depth} {width} {depth}"
        self.root = ElementTree.Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=box)
        style = {"transform": "scale(1 -1)", "stroke-width": "0.06", "fill-rule": "evenodd"}
        self._sheet = ElementTree.SubElement(self.root, "g", style)
        self._draw_ground(now.scene.data)
        self._draw_things(now)
        for name, actor in now.actors.items():
            self._draw_actor(actor, goals.get(name))

    def _draw_ground(self, scene: Json) -> None:
        width, depth = scene["ground"]["size"]
        self._add("rect", "ground", scene["name"], width=width, height=depth, fill="#eee9df")
        for zone in scene["zones"]:
            self._add("path", "zone", zone["name"], d=outline(zone), fill="none", stroke="teal")
        for obstacle in scene["ground"]["obstacles"]:
            colour = (obstacle["look"] or {}).get("color", "gray")
            self._add("path", "obstacle", obstacle["name"], d=outline(obstacle), fill=colour)

    def _draw_things(self, now: Moment) -> None:
        moved = {thing["name"]: [thing["x"], thing["y"]] for thing in now.things}
        for thing in now.scene.objects:
            at = moved.get(thing["name"]) if thing.get("loose") else thing.get("at")
            if at:
                self._dot("thing", thing["name"], at, now.scene.look(thing).get("color", "brown"))
        for prop in now.props:
            self._dot("prop", prop["prop"], [prop["x"], prop["y"]], "gold")

    def _draw_actor(self, actor: Json, goal: Point | None) -> None:
        name, x, y, angle = actor["name"], actor["x"], actor["y"], math.radians(actor["heading"])
        if goal:
            self._add("path", "goal", name, d=line([[x, y], goal]), stroke="#f005")
        self._dot("actor", name, [x, y], "orange" if "prop" in actor else "navy")
        nose = [x + math.cos(angle) / 2, y + math.sin(angle) / 2]
        self._add("path", "heading", name, d=line([[x, y], nose]), stroke="navy")

    def _dot(self, kind: str, name: str, at: Point, colour: str) -> None:
        self._add("circle", kind, name, cx=at[0], cy=at[1], r=0.25, fill=colour)

    def _add(self, tag: str, kind: str, name: str, **attributes: Any) -> None:
        texts = {key: str(value) for key, value in attributes.items()}
        shape = ElementTree.SubElement(self._sheet, tag, {"class": kind} | texts)
        ElementTree.SubElement(shape, "title").text = name


def line(points: list[Point]) -> str:
    return "M" + "L".join(f"{x},{y}" for x, y in points)


def outline(shape: Json) -> str:
    return "".join(line(ring) + "Z" for ring in [shape["polygon"], *shape["holes"]])


def survey(client: Client) -> Plan:
    """The plan of what the client sees, with a line from each walker to its goal."""
    found = [client.ask("inspect", object=name)["object"] for name in list(client.now.actors)]
    return Plan(client.now, {actor["name"]: actor["goal"] for actor in found if "goal" in actor})


def main(address: str, world: str) -> None:
    client = Client(address)
    client.ask("join", world=world, stream="packed")
    client.await_frame()
    ElementTree.dump(survey(client).root)


if __name__ == "__main__":
    main(*sys.argv[1:])
