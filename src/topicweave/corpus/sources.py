"""Fetching and verifying the public files listed in `sources.tsv`."""

import csv
import hashlib
import os
import shutil
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import pooch

from topicweave.errors import InputError


class Source(NamedTuple):
    """A file, its SHA-256 and its pinned URL."""

    file: str
    sha256: str
    url: str


def sources(prefix: str = "") -> list[Source]:
    """The listed files whose names start with `prefix`."""
    lines = Path(__file__).with_name("sources.tsv").read_text(encoding="utf-8").splitlines()
    rows = csv.DictReader(lines, delimiter="\t")
    return [Source(**row) for row in rows if row["file"].startswith(prefix)]


def fetch_all(prefix: str, folder: Path) -> list[Path]:
    """Verified copies, in `folder`, of the listed files whose names start with `prefix`."""
    if not (listed := sources(prefix)):
        raise InputError(f"No file in sources.tsv has a name that starts with {prefix!r}.")
    return [fetch(source, folder) for source in listed]


def fetch(source: Source, folder: Path) -> Path:
    """A verified copy in `folder`: the one already there, else the mirror's, else a download."""
    target = folder / source.file
    mirrored = Path(os.environ.get("TOPICWEAVE_MIRROR", "../shared/data")) / source.file

    def failure(cause: str, place: Path = mirrored) -> InputError:
        return InputError(
            f"{source.file}: {cause}. Get it from {source.url} and save it as {place.resolve()} "
            "(TOPICWEAVE_MIRROR names the folder that is searched before the network)."
        )

    if target.exists():
        if not _intact(target, source):
            raise failure(f"{target} is truncated or altered (wrong SHA-256)", target)
        return target
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        copy = Path(scratch, target.name)
        if mirrored.exists():
            origin = str(mirrored)
            shutil.copyfile(mirrored, copy)
        else:
            origin = "the download"
            try:
                pooch.HTTPDownloader(timeout=60)(source.url, str(copy), None)
            except OSError as error:
                raise failure(f"not in the mirror, and the download failed ({error})") from error
        if not _intact(copy, source):
            raise failure(f"{origin} is truncated or altered (wrong SHA-256)")
        copy.replace(target)
    return target


def paper_files(archive: Path) -> Iterator[bytes]:
    """The contents of the ArnetMiner archive's paper files, in order of name."""
    papers = {}
    with tarfile.open(archive) as tar:
        for member in tar:
            name = PurePosixPath(member.name)
            if name.match("Firebase/public/xml/paper_*.xml") and (file := tar.extractfile(member)):
                papers[name.name] = file.read()
    return (papers[name] for name in sorted(papers))


def _intact(path: Path, source: Source) -> bool:
    if not source.sha256.startswith("members:"):
        return pooch.file_hash(str(path)) == source.sha256
    # The host packs this archive anew for each request, so only its members have a stable digest.
    try:
        digest = hashlib.sha256(b"".join(paper_files(path))).hexdigest()
    except Exception:  # a damaged archive raises from tarfile, gzip or zlib, with no common base
        return False
    return source.sha256 == f"members:{digest}"
