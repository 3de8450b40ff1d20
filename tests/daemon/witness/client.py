"""A blocking client that keeps a copy of the world which it has joined."""

import json
from typing import Any

import websocket

from scene import Json, Moment, Scene

PATIENCE_S = 60


class Refusal(Exception):
    def __init__(self, error: Json) -> None:
        super().__init__(error["message"])
        self.code: str = error["code"]


class Closed(Exception):
    def __init__(self, code: int | None) -> None:
        super().__init__(f"the socket closed with {code}")
        self.code = code


class Client:
    now: Moment

    def __init__(self, address: str) -> None:
        self._socket = websocket.create_connection(
            f"ws://{address}/ws", PATIENCE_S, suppress_origin=True, http_no_proxy=["*"]
        )
        self._ops: dict[int, str] = {}
        self.latest: dict[str, Json] = {}  # Of each kind of push.
        self.trace: list[Json] = []
        self.frames = 0

    def close(self) -> None:
        self._socket.close()
        self._socket.shutdown()

    def send(self, op: str, **fields: Any) -> int:
        number = len(self._ops) + 1
        self._ops[number] = op
        self._socket.send(json.dumps({"id": number, "op": op, **fields}))
        return number

    def ask(self, op: str, **fields: Any) -> Json:
        """Sends a request, and takes in all that comes up to its reply."""
        number = self.send(op, **fields)
        while (message := self.receive()).get("re") != number:
            pass
        return message

    def await_frame(self) -> None:
        seen = self.frames
        while self.frames == seen:
            self.receive()

    def receive(self) -> Json:
        """Takes in one message. A refused request raises, whether it was waited for or not."""
        opcode, data = self._socket.recv_data()
        if opcode == websocket.ABNF.OPCODE_CLOSE:
            raise Closed(int.from_bytes(data[:2], "big") if data else None)
        if opcode == websocket.ABNF.OPCODE_BINARY:
            self._on_part(data)
            return {}
        message: Json = json.loads(data)
        if "push" in message:
            self._on_push(message)
        elif message["ok"]:
            self._on_reply(self._ops[message["re"]], message)
        else:
            raise Refusal(message["error"])
        return message

    def _on_reply(self, op: str, reply: Json) -> None:
        if op == "join":
            self.now = Moment(Scene(reply["scene"]), arcs=reply["arcs"])
            self.latest = {"status": reply["status"]}

    def _on_push(self, push: Json) -> None:
        self.latest[push["push"]] = push
        match push["push"]:
            case "scene":
                self.now.scene = Scene(push["scene"])
            case "symbols":
                self.now.scene.symbols[push["first"] :] = push["symbols"]
            case "frame":
                self._show(push["tick"], {actor["name"]: actor for actor in push["actors"]})
            case "things":
                self.now.things = push["things"]
            case "dropped_props":
                self.now.props = push["props"]
            case "arcs":
                self.now.arcs = push["arcs"]
            case "trace":
                self.trace += push["records"]

    def _on_part(self, part: bytes) -> None:
        scene = self.now.scene
        result = scene.decoder.feed(part)
        if result == "complete":
            self._show(scene.decoder.tick, self._with_velocities(scene.unpack()))
        elif result != "partial":
            raise ValueError(f"the daemon sent a part that is {result}: {part.hex()}")

    def _with_velocities(self, actors: dict[str, Json]) -> dict[str, Json]:
        scene, before = self.now.scene, self.now.actors
        seconds = (scene.decoder.tick - self.now.tick) * scene.data["tick_ms"] / 1000
        if seconds > 0:
            for name in actors.keys() & before.keys():
                for axis in "xy":
                    actors[name]["v" + axis] = (actors[name][axis] - before[name][axis]) / seconds
        return actors

    def _show(self, tick: int, actors: dict[str, Json]) -> None:
        self.now.tick, self.now.actors = tick, actors
        self.frames += 1
