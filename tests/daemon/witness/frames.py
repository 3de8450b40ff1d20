"""The decoder of packed frames, as protocol/frames.md describes it."""

import struct
from collections import defaultdict, deque
from dataclasses import dataclass, replace
from typing import Literal

HEADER = struct.Struct(">BBHHII")
KEYFRAME, LAST_PART = 1, 2
MOVE, RELABEL, ARRIVE, LEAVE, END = range(5)
LABELS = ("clip", "posture", "prop", "speech", "gaze", "level")

Result = Literal["complete", "partial", "ignored", "malformed"]


class Malformed(Exception):
    pass


@dataclass(frozen=True)
class Packed:
    """An actor in centimetres and degrees. A label of -1 is none."""

    id: int
    cell: int
    x: int
    step_x: int
    y: int
    step_y: int
    heading: int
    labels: tuple[int, ...]

    def moved(self, more_x: int = 0, more_y: int = 0, turn: int = 0) -> "Packed":
        step_x, step_y = self.step_x + more_x, self.step_y + more_y
        x, y, heading = self.x + step_x, self.y + step_y, (self.heading + turn) % 360
        return Packed(self.id, self.cell, x, step_x, y, step_y, heading, self.labels)


class Bits:
    def __init__(self, data: bytes) -> None:
        self.digits = "".join(f"{byte:08b}" for byte in data)
        self.at = 0

    def remain(self) -> bool:
        return self.at < len(self.digits)

    def fixed(self, width: int) -> int:
        self.at += width
        if self.at > len(self.digits):
            raise Malformed("the part ends too soon")
        return int(self.digits[self.at - width : self.at] or "0", 2)

    def unsigned(self) -> int:
        zeroes = self.digits.find("1", self.at) - self.at
        if not 0 <= zeroes <= 30:
            raise Malformed("a number has too many zeroes")
        return self.fixed(2 * zeroes + 1) - 1

    def signed(self) -> int:
        code = self.unsigned()
        return (code + 1) // 2 if code % 2 else -code // 2

    def label(self) -> int:
        return self.unsigned() - 1


class Decoder:
    """After a `complete`, it holds the frame's `epoch`, `tick` and `actors`."""

    def __init__(self, actor_count: int) -> None:
        self.actor_count = actor_count
        self.epoch = self.tick = 0
        self.actors: list[Packed] = []
        self._expected: tuple[int, int] | None = None  # A sequence and a part.
        self._old: dict[int, deque[Packed]] = {}
        self._new: list[Packed] = []

    def feed(self, part: bytes) -> Result:
        try:
            return self._read_part(part)
        except Malformed:
            self._expected = None
            return "malformed"

    def _read_part(self, part: bytes) -> Result:
        if len(part) < HEADER.size:
            raise Malformed("the header is short")
        version, flags, number, sequence, epoch, tick = HEADER.unpack_from(part)
        if version != 1 or flags & ~(KEYFRAME | LAST_PART):
            raise Malformed("the version or a flag is unknown")
        if not (flags & KEYFRAME and number == 0) and (sequence, number) != self._expected:
            self._expected = None
            return "ignored"
        if number == 0:
            self._begin([] if flags & KEYFRAME else self.actors)
        bits = Bits(part[HEADER.size :])
        while bits.remain():
            self._read_block(bits)
        if not flags & LAST_PART:
            self._expected = (sequence, number + 1)
            return "partial"
        self._expected = ((sequence + 1) % 2**16, 0)
        self.epoch, self.tick, self.actors = epoch, tick, self._new
        return "complete"

    def _begin(self, old: list[Packed]) -> None:
        self._new = []
        self._old = defaultdict(deque)
        for actor in old:
            self._old[actor.cell].append(actor)

    def _read_block(self, bits: Bits) -> None:
        cell = bits.fixed(16)
        last_arrival = -1
        while True:
            for _ in range(bits.unsigned()):
                self._add(self._next(cell).moved())
            kind = bits.unsigned()
            if kind in (MOVE, RELABEL):
                actor = self._next(cell).moved(bits.signed(), bits.signed(), bits.signed())
                if kind == RELABEL:
                    labels = tuple(bits.label() if bits.fixed(1) else old for old in actor.labels)
                    actor = replace(actor, labels=labels)
                self._add(actor)
            elif kind == ARRIVE:
                last_arrival += 1 + bits.unsigned()
                place = bits.fixed(20), bits.signed(), bits.fixed(20), bits.signed(), bits.fixed(9)
                self._add(Packed(last_arrival, cell, *place, tuple(bits.label() for _ in LABELS)))
            elif kind == LEAVE:
                self._next(cell)
            elif kind == END:
                bits.fixed(-bits.at % 8)
                return
            else:
                raise Malformed("a record is of an unknown kind")

    def _next(self, cell: int) -> Packed:
        if not self._old[cell]:
            raise Malformed("the cell has no next actor")
        return self._old[cell].popleft()

    def _add(self, actor: Packed) -> None:
        if actor.id >= self.actor_count or len(self._new) == self.actor_count:
            raise Malformed("the scene has no such actor")
        if not (0 <= actor.x < 2**20 and 0 <= actor.y < 2**20):
            raise Malformed("a place is out of range")
        self._new.append(actor)
