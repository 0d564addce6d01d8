"""Download, verify and unpack the public corpora listed in `sources.json`."""

import hashlib
import json
import lzma
import os
import re
import shutil
import tarfile
import zlib
from pathlib import Path, PurePosixPath
from typing import Any

import pooch
import requests
from filelock import FileLock
from tqdm import tqdm

from authorship.errors import InputError
from authorship.storage import data_folder

SOURCES: dict[str, dict[str, Any]] = json.loads(
    Path(__file__).with_name("sources.json").read_text(encoding="utf-8")
)
TIMEOUT = (5, 120)  # seconds to connect; to wait for bytes while GitHub packs an archive


def fetch(name: str) -> Path:
    """The folder of a verified corpus. It appears whole or not at all."""
    source = SOURCES[name]
    folder = data_folder() / "corpora" / f"{name}-{source['digest'][:8]}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            scratch = folder.with_suffix(".partial")
            shutil.rmtree(scratch, ignore_errors=True)  # left by a killed run
            scratch.mkdir()
            try:
                archive = _mirrored(name) or _download(name, source["url"], scratch / "archive")
                _unpack(name, archive, scratch / "files")
                (scratch / "files").rename(folder)
            finally:
                shutil.rmtree(scratch)
    return folder


def _mirrored(name: str) -> Path | None:
    if not (mirror := os.environ.get("AUTHORSHIP_MIRROR")):
        return None
    for suffix in (".tar.xz", ".tar.gz"):
        if (archive := Path(mirror, name + suffix)).is_file():
            return archive
    raise InputError(f"AUTHORSHIP_MIRROR is {mirror}, which has no {name}.tar.xz or {name}.tar.gz")


def _download(name: str, url: str, archive: Path) -> Path:
    try:
        pooch.HTTPDownloader(progressbar=True, timeout=TIMEOUT)(url, str(archive), None)
    except requests.RequestException as error:
        raise InputError(
            f"could not download {url} ({type(error).__name__}). Set AUTHORSHIP_MIRROR to a "
            f"folder that holds {name}.tar.xz, or try `make demo`, which needs no corpus."
        ) from error
    return archive


def _unpack(name: str, archive: Path, folder: Path) -> None:
    source = SOURCES[name]
    hashes = {}
    try:
        with (
            tarfile.open(archive, "r|*") as tar,
            tqdm(desc=f"unpacking {name}", total=source["files"], unit="file") as progress,
        ):
            for member in tar:
                if path := _wanted_path(member, source):
                    content = tar.extractfile(member).read()  # type: ignore[union-attr]
                    (folder / path).parent.mkdir(parents=True, exist_ok=True)
                    (folder / path).write_bytes(content)
                    hashes[path] = hashlib.sha256(content).hexdigest()
                    progress.update()
    except (tarfile.TarError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise InputError(f"the archive of {name} is damaged: {error}") from error
    # GitHub's archive bytes are not stable, so the digest is over the contents.
    listing = "".join(f"{hashes[path]}  {path}\n" for path in sorted(hashes))
    if (found := hashlib.sha256(listing.encode()).hexdigest()) != source["digest"]:
        raise InputError(f"the archive of {name} has digest {found}, not {source['digest']}")


def _wanted_path(member: tarfile.TarInfo, source: dict[str, Any]) -> str | None:
    """The path below the top folder, for a plain file that is listed and stays inside it."""
    parts = PurePosixPath(member.name).parts[1:]
    path = "/".join(parts)
    smallest, largest = source["member_bytes"] or (0, source["bytes"])
    safe = member.isfile() and ".." not in parts and "\\" not in path
    listed = re.fullmatch(source["members"], path) and smallest <= member.size <= largest
    return path if safe and listed else None
