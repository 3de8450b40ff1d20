"""Writes the C source that builds the words of looks into the binary.

Usage: embed_looks.py OUTPUT.c looks.json
"""

import json
import sys
from pathlib import Path


def words(names: list[str]) -> str:
    return "(const char *const[]){" + "".join(f'"{name}", ' for name in names) + "NULL}"


def main(output: str, source: str) -> None:
    looks = json.loads(Path(source).read_text())
    models, choices = looks["models"], looks["choices"]
    rows = "".join(f'{{"{key}", {words(names)}}}, ' for key, names in choices.items())
    Path(output).write_text(
        f"""#include "worlds/embedded.h"
const EmbeddedLooks embedded_looks = {{
    .ground_models = {words(models["ground"])},
    .obstacle_models = {words(models["obstacle"])},
    .object_models = {words(models["figure"] + models["thing"] + models["prop"])},
    .keys = {words(["model", *choices, *looks["other_keys"]])},
    .choices = (const LookChoice[]){{{rows}{{NULL}}}},
}};
"""
    )


main(*sys.argv[1:])
