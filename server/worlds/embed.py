"""Writes the C source that builds world files into the binary.

Usage: embed.py OUTPUT.c LIBRARY.json... -- EXAMPLE.json...
"""

import sys
from pathlib import Path


def table(singular: str, plural: str, paths: list[Path]) -> str:
    source = ""
    for number, path in enumerate(paths):
        content = ",".join(str(byte) for byte in path.read_bytes())
        source += f"static const unsigned char {singular}_{number}[] = {{{content},0}};\n"
    source += f"const EmbeddedWorld embedded_{plural}[] = {{\n"
    for number, path in enumerate(paths):
        array = f"{singular}_{number}"
        source += f'    {{"{path.stem}", (const char *){array}, sizeof {array} - 1}},\n'
    return source + f"}};\nconst size_t embedded_{singular}_count = {len(paths)};\n"


def main(output: str, *arguments: str) -> None:
    split = arguments.index("--")
    Path(output).write_text(
        '#include "worlds/embedded.h"\n'
        + table("library", "libraries", [Path(path) for path in arguments[:split]])
        + table("example", "examples", [Path(path) for path in arguments[split + 1 :]])
    )


main(*sys.argv[1:])
