"""Holds the daemon named by $WALKON to what protocol/ says of it."""

import json
import math
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, build_opener

from client import Client, Closed, Refusal
from frames import LABELS, Decoder
from plan import survey
from scene import Json, Moment
from take import Take

PROTOCOL = Path(__file__).resolve().parents[3] / "protocol"
PLAZA = PROTOCOL / "examples/plaza.json"
MARKET = PROTOCOL.parent / "server/worlds/market.json"


def add(path: str, value: Any) -> Json:
    return {"op": "add", "path": path, "value": value}


def still_of(now: Moment) -> list[Any]:
    """All of a moment but its velocities, which only the live client works out."""
    return [[actor | {"vx": 0, "vy": 0} for actor in now.actors.values()], now.things, now.arcs]


class Vectors(unittest.TestCase):
    def test_frames(self) -> None:
        for case in json.loads((PROTOCOL / "vectors/frames.json").read_text())["cases"]:
            decoder = Decoder(case["actor_count"])
            for message in case["messages"]:
                got: Json = {"result": decoder.feed(bytes.fromhex(message.pop("hex")))}
                if got["result"] == "complete":
                    rows = [[a.id, a.cell, a.x, a.y, a.heading, *a.labels] for a in decoder.actors]
                    got |= {"epoch": decoder.epoch, "tick": decoder.tick, "actors": rows}
                self.assertEqual(got, message, case["name"])

    def test_take(self) -> None:
        take = Take((PROTOCOL / "vectors/yard.take").read_bytes())
        self.assertEqual([now.tick for now in take.moments()], list(range(121)))
        self.assertEqual(take.facts["arc"], "payday")


class Live(unittest.TestCase):
    def serve(self, world: Path) -> None:
        self.folder = self.enterContext(tempfile.TemporaryDirectory())
        self.file = Path(shutil.copy(world, self.folder))
        self.start()

    def start(self) -> None:
        options = ["--port", "0", "--data", self.folder]
        command = [os.environ["WALKON"], "serve", str(self.file), *options]
        self.daemon = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE))
        self.addCleanup(self.stop, self.daemon)
        assert self.daemon.stdout
        self.address = self.daemon.stdout.readline().decode().split("//")[1].strip()

    def stop(self, daemon: "subprocess.Popen[bytes]") -> None:
        daemon.terminate()
        self.assertEqual(daemon.wait(), 0)

    def join(self, stream: str = "packed") -> Client:
        client = Client(self.address)
        self.addCleanup(client.close)
        client.ask("join", world=self.file.stem, stream=stream)
        client.await_frame()
        return client

    def direct(self) -> Client:
        """A client that owns the clock, at tick 0."""
        client = self.join()
        client.ask("pause")
        client.ask("reset")
        return client

    def step_together(self, packed: Client, plain: Client) -> None:
        """Steps one tick, and compares the two streams."""
        tick = packed.ask("step")["tick"]
        while plain.now.tick != tick:
            plain.receive()
        self.assertEqual(packed.now.tick, tick)
        self.assertEqual(packed.now.actors.keys(), plain.now.actors.keys())
        for name, got in packed.now.actors.items():
            want = plain.now.actors[name]
            self.assertEqual([got.get(key) for key in LABELS], [want.get(key) for key in LABELS])
            self.assertLess(abs((got["heading"] - want["heading"] + 180) % 360 - 180), 0.56)
            for key, error in {"x": 0.0056, "y": 0.0056, "vx": 0.21, "vy": 0.21}.items():
                if key in got:
                    self.assertAlmostEqual(got[key], want[key], delta=error, msg=(tick, name, key))

    def test_packed_frames_agree_with_json_through_areas_and_an_edit(self) -> None:
        self.serve(MARKET)
        packed, plain = self.direct(), self.join("json")
        packed.ask("play_arc", arc="thief_caught")
        packed.ask("step", ticks=200)
        everyone = len(packed.now.actors)
        for area in ([1, 1, 20, 20], [40, 1, 50, 40], "none", "all"):
            west, south, east, north = packed.ask("watch", area=area)["area"]
            plain.ask("watch", area=area)
            for _ in range(10):
                self.step_together(packed, plain)
            for actor in packed.now.actors.values():
                self.assertTrue(west <= actor["x"] <= east and south <= actor["y"] <= north)
        self.assertEqual(sum(packed.latest["density"]["counts"]), everyone)

        # This name sorts first, so every id shifts.
        packed.ask("edit", key="k", patch=[add("/objects/Aaron", {"type": "actor"})])
        for _ in range(10):
            self.step_together(packed, plain)
        self.assertEqual(packed.now.scene.objects[0]["name"], "Aaron")
        self.assertEqual(len(packed.now.actors), everyone + 1)

    def test_the_plan_shows_the_whole_scene(self) -> None:
        self.serve(PLAZA)
        client = self.direct()
        yard = {"polygon": [[20, 2], [28, 2], [28, 9]], "holes": [[[25, 3], [27, 3], [27, 5]]]}
        steps = ["who: set rich", "who: go_to [12, 18]"]
        patch = [
            add("/zones", {"yard": yard}),
            add("/types/toy", {"look": {"color": "red"}}),
            add("/types/ball", {"is": "toy", "look": "apple"}),
            add("/types/local/shows", {"rich": {"drops": "wallet"}}),
            add("/events/Lose", {"roles": {"who": "local"}, "do": steps}),
        ]
        client.ask("edit", key="k", patch=patch)
        client.ask("add", thing="ball", at=[6, 7])
        client.ask("command", event="Lose", cast={"who": "bob"})
        client.ask("step", ticks=20)

        shapes = survey(client).root.iterfind("*/*")
        drawn = {(shape.get("class"), shape.findtext("title")): shape.attrib for shape in shapes}
        self.assertEqual(drawn["ground", "plaza"]["width"], "30")
        self.assertEqual(drawn["obstacle", "well"]["d"], "M14,9L16,9L16,11L14,11Z")
        self.assertEqual(drawn["zone", "yard"]["d"], "M20,2L28,2L28,9ZM25,3L27,3L27,5Z")
        self.assertEqual([drawn["thing", "ball_1"][key] for key in ("cy", "fill")], ["7", "red"])
        self.assertAlmostEqual(float(drawn["prop", "wallet"]["cx"]), 12, delta=1)
        self.assertRegex(drawn["goal", "bob"]["d"], "L12,18$")
        for unseen in ("goal", "ann"), ("thing", "ball_2"), ("actor", "visitor_1"):
            self.assertNotIn(unseen, drawn)
        self.assertEqual(sum(kind == "actor" for kind, _ in drawn), 5)

    def shoot_on_the_run(self, client: Client) -> list[Json]:
        name = client.ask("spawn", at=[8, 6], **{"from": "visitor"})["object"]
        client.send("possess", actor=name)
        client.send("stimulus", event="Shoot", by=name)
        frames = []
        for tick in range(1, 21):
            client.send("drive", actor=name, at=[8 + tick / 10, 6], velocity=[2, 0], clip="limp")
            client.ask("step")
            self.assertEqual(client.now.tick, tick)
            self.assertAlmostEqual(client.now.actors[name]["x"], 8 + tick / 10)
            self.assertEqual(client.now.actors[name]["clip"], "limp")
            if tick > 1:
                self.assertAlmostEqual(client.now.actors[name]["vx"], 2)
            frames.append(client.now.actors)
        self.assertEqual(frames[5]["ann"]["speech"], "Help!")
        return [*frames, {"hash": client.ask("status", hash=True)["hash"]}]

    def test_lockstep_repeats_itself_on_another_socket(self) -> None:
        self.serve(PLAZA)
        first = self.shoot_on_the_run(self.direct())
        self.assertEqual(self.shoot_on_the_run(self.direct()), first)

    def test_a_player_walks_and_commands_an_actor(self) -> None:
        self.serve(PLAZA)
        client = self.direct()
        client.ask("possess", actor="ann")
        with self.assertRaises(Refusal) as refusal:
            self.join().ask("possess", actor="ann")
        self.assertEqual(refusal.exception.code, "busy")
        client.ask("walk", actor="ann", to=[4, 9], pace="run")
        client.ask("step", ticks=80)
        ticket = client.ask("command", event="Wave", cast={"who": "ann"})["ticket"]
        client.ask("step")
        ann = client.now.actors["ann"]
        self.assertLess(math.dist([ann["x"], ann["y"]], [4, 9]), 0.5)
        self.assertEqual((ann["clip"], ann["level"]), ("wave", "command"))
        self.assertEqual([r["event"] for r in client.trace if r.get("ticket") == ticket], ["Wave"])

    def test_an_edit_is_made_once_across_a_restart(self) -> None:
        self.serve(PLAZA)
        edit = {"key": "k", "patch": [add("/objects/cy", {"type": "local", "at": [2, 2]})]}
        client = self.join()
        client.ask("edit", **edit)
        self.daemon.terminate()
        with self.assertRaises(Closed) as closed:
            while True:
                client.receive()
        self.assertEqual(closed.exception.code, 1001)
        self.daemon.wait()

        self.start()
        client = self.join()
        self.assertEqual(client.now.actors["cy"]["x"], 2)
        self.assertEqual(client.ask("edit", **edit)["rev"], 1)
        self.assertEqual([e["key"] for e in client.ask("document", since=0)["edits"]], ["k"])

    def test_a_take_holds_what_was_seen_live(self) -> None:
        self.serve(PLAZA)
        client = self.direct()
        client.ask("play_arc", arc="payday")
        seen = {}
        for tick in range(1, 131):
            if tick == 10:
                client.send("possess", actor="bob")
                client.send("drive", actor="bob", at=[12, 5], clip="limp")
                client.send("add", thing="ball", at=[6, 7])
            if tick == 15:
                client.ask("edit", key="k", patch=[add("/objects/Al", {"type": "local"})])
            client.ask("step")
            seen[tick] = still_of(client.now)
        client.ask("save_take", name="All")
        while client.latest.get("job", {}).get("state") in (None, "running"):
            client.receive()
        url = f"http://{self.address}/worlds/plaza/takes/{client.latest['job']['result']['take']}"
        with build_opener(ProxyHandler({})).open(url) as response:
            take = Take(response.read())

        played = {now.tick: still_of(now) for now in take.moments()}
        self.assertEqual(list(played), list(range(131)))
        for tick, moment in seen.items():
            self.assertEqual(played[tick], moment, tick)
        self.assertEqual([record for record in client.trace if record not in take.trace], [])


if __name__ == "__main__":
    unittest.main()
