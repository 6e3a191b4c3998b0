"""Secret seeds. The generator is public, so whoever knows a seed can print the solutions."""

import glob
import re
import secrets
from collections.abc import Iterable
from pathlib import Path

SECRET_DIGITS = 30  # about 100 bits: far too many to try
MOST_DIGITS = 60  # of a typed seed: it must fit on a line of the marking scheme


def secret_seed() -> int:
    smallest = 10 ** (SECRET_DIGITS - 1)
    return smallest + secrets.randbelow(9 * smallest)


def read_seed(text: str) -> int:
    if not re.fullmatch(rf"[0-9]{{1,{MOST_DIGITS}}}", text):
        raise ValueError(
            f"the seed is a whole number of 1 to {MOST_DIGITS} digits, such as 7, not {text!r}."
        )
    return int(text)


def kept_seed(path: Path) -> int:
    """The seed in this file. If there is no such file, a secret one is drawn and put there."""
    hide_from_git(path.parent, [path.name])
    if not path.exists():
        path.touch(mode=0o600)  # for its owner alone
        path.write_text(f"{secret_seed()}\n", "utf-8")
    try:
        return read_seed(path.read_text("utf-8-sig").strip())
    except ValueError:
        raise ValueError(
            f"{path} holds no seed. An exam's seed is on its marking scheme: copy it there. "
            "Or delete the file to draw a new one."
        ) from None


def hide_from_git(folder: Path, names: Iterable[str]) -> None:
    """List these files in the folder's own .gitignore, which holds in any repository."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / ".gitignore"
    before = path.read_bytes() if path.exists() else b""
    patterns = [f"/{glob.escape(name)}".replace("\\", "\\\\").encode() for name in names]
    missing = [pattern + b"\n" for pattern in patterns if pattern not in before.splitlines()]
    if missing and before and not before.endswith(b"\n"):
        missing.insert(0, b"\n")
    with path.open("ab") as file:
        file.writelines(missing)
