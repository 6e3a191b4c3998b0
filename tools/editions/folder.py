"""Write an edition into a folder in which somebody works, and never lose what they did.

The folder's record holds, for each file, the digests of all the versions that were ever written or
offered, the latest last. A file with one of these digests is untouched, and may be replaced.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import count
from pathlib import Path

from nbformat import NotebookNode

from tools import migrations
from tools.notebooks import BookError, decode

RECORD = ".written.json"


@dataclass
class Update:
    kept: list[str] = field(default_factory=list)  # the files that somebody has changed
    beside: dict[str, str] = field(default_factory=dict)  # where their new versions were put

    def report(self) -> None:
        for name, other in self.beside.items():
            print(f"{name} has your changes and stays as it is. Its new version is {other}.")


def update(folder: Path, files: Mapping[str, bytes]) -> Update:
    """Bring the folder up to date with `files`, which holds their content by relative path."""
    record = _read_record(folder)
    done = Update()
    for name in sorted({*files, *record}):
        path = folder / name
        known = record.pop(name, [])
        if name not in files:  # it has left the edition
            if path.exists() and not _is_among(path, known):
                done.kept.append(name)
            else:
                path.unlink(missing_ok=True)
            continue

        fresh = _digest(name, files[name])
        record[name] = [*(digest for digest in known if digest != fresh), fresh]
        if not path.exists() or _is_among(path, record[name]):
            if not _is_among(path, [fresh]):  # a current notebook keeps the reader's outputs
                _write(path, files[name])
            continue

        done.kept.append(name)
        was_offered = known[-1:] == [fresh]
        if path.suffix == ".ipynb" and not was_offered:
            other = _place_beside(path, record[name])
            _write(other, files[name])
            done.beside[name] = other.relative_to(folder).as_posix()
    _write(folder / RECORD, json.dumps(record, indent=1).encode())
    return done


def _read_record(folder: Path) -> dict[str, list[str]]:
    path = folder / RECORD
    if not path.exists():
        return {}
    try:
        record = json.loads(path.read_bytes())
    except ValueError:
        raise BookError(f"{path} is damaged. Delete it: no notebook will be lost.") from None
    # Release 23d0be6 recorded one digest for each file.
    return {name: [known] if isinstance(known, str) else known for name, known in record.items()}


def _parse(name: str, content: bytes) -> NotebookNode | None:
    """None for a file that is no notebook, or no readable one."""
    return decode(content) if name.endswith(".ipynb") else None


def _digest(name: str, content: bytes) -> str:
    """Of a notebook, only what was typed counts. Running the last cell adds an empty one."""
    if notebook := _parse(name, content):
        typed = [(cell.cell_type, cell.source) for cell in notebook.cells if cell.source.strip()]
        content = json.dumps(typed).encode()
    return sha256(content).hexdigest()


def _is_among(path: Path, digests: list[str]) -> bool:
    """Whether the file is one of these versions, by our digest or by those of release 23d0be6."""
    if not path.exists():
        return False
    content = path.read_bytes()
    if _digest(path.name, content) in digests or sha256(content).hexdigest() in digests:
        return True
    notebook = _parse(path.name, content)
    return notebook is not None and migrations.digest_as_handed_out(notebook) in digests


def _place_beside(path: Path, known: list[str]) -> Path:
    """`x.new.ipynb`; or `x.new-2.ipynb` and so on, if somebody has worked in that one too."""
    places = (path.with_suffix(".new.ipynb" if n == 1 else f".new-{n}.ipynb") for n in count(1))
    return next(place for place in places if not place.exists() or _is_among(place, known))


def _write(path: Path, content: bytes) -> None:
    """All at once: half a file, left by an interruption, would pass for somebody's work."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    draft.write_bytes(content)
    draft.replace(path)
