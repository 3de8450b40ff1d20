"""The reader of a take's file, as protocol/take.md describes it."""

import json
import struct
import zlib
from collections.abc import Iterator
from functools import reduce
from operator import xor

from scene import Json, Moment, Scene

MAGIC = b"WLKNTAKE"
HEAD = struct.Struct(">6I")


class Take:
    def __init__(self, data: bytes) -> None:
        self._chunks = list(chunks(data))
        self.facts, self.notes = self._lines(b"FACT")[0], self._lines(b"NOTE")[0]
        self.trace = self._lines(b"TRAC")

    def moments(self) -> Iterator[Moment]:
        """Yields one moment again and again, as it is at each tick."""
        news: list[Json] = []
        for tag, content in self._chunks:
            if tag == b"SCEN":
                now = Moment(Scene(json.loads(content)))
            elif tag == b"NEWS":
                news += map(json.loads, content.splitlines())
            elif tag == b"FRAM":
                for now.tick in frames(now.scene, content):
                    while news and news[0]["tick"] <= now.tick:
                        tell(now, news.pop(0))
                    now.actors = now.scene.unpack()
                    yield now

    def _lines(self, wanted: bytes) -> list[Json]:
        contents = (content for tag, content in self._chunks if tag == wanted)
        return [json.loads(line) for content in contents for line in content.splitlines()]


def chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    if not data.startswith(MAGIC) or int.from_bytes(data[8:12], "big") > 1:
        raise ValueError("this is not a take of version 1")
    at, tag = 12, b""
    while tag != b"NOTE":
        words = HEAD.unpack_from(data, at)
        tag, at = data[at : at + 4], at + HEAD.size + words[4]
        content = zlib.decompress(data[at - words[4] : at])
        if reduce(xor, words) != 0 or len(content) != words[3]:
            raise ValueError("the take is damaged")
        yield tag, content


def frames(scene: Scene, reel: bytes) -> Iterator[int]:
    """Has the scene's decoder hold each frame in turn, and yields its tick."""
    at = 0
    while at < len(reel):
        start = at + 4
        at = start + int.from_bytes(reel[at:start], "big")
        result = scene.decoder.feed(reel[start:at])
        if result == "complete":
            yield scene.decoder.tick
        elif result != "partial":
            raise ValueError(f"a part of the take is {result}")


def tell(now: Moment, line: Json) -> None:
    now.scene.symbols += line.get("symbols", [])
    now.things = line.get("things", now.things)
    now.props = line.get("props", now.props)
    now.arcs = line.get("arcs", now.arcs)
