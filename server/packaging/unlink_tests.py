"""Turns the installed manual's links to tests, which are not installed, into mentions.

Usage: unlink_tests.py DOC_FOLDER, with DESTDIR as `meson install` sets it.
"""

import os
import re
import sys
from pathlib import Path

# A label is code, or else has no bracket.
LINK_TO_TEST = re.compile(r"\[(`[^`]*`|[^][]*)\]\((?:\.\./)*(tests/[^)]*)\)")


def main(folder: str) -> None:
    for page in Path(os.environ.get("DESTDIR", "") + folder).rglob("*.md"):
        text, count = LINK_TO_TEST.subn(r"\1 (`\2`)", page.read_text(encoding="utf-8"))
        if count:
            page.write_text(text, encoding="utf-8")


main(*sys.argv[1:])
