"""Users' files as text: plain, Word, HTML or PDF."""

import io
import logging
import re
from collections import defaultdict
from pathlib import Path

from bs4 import BeautifulSoup

from authorship.decoding import decode
from authorship.errors import InputError

MAX_TEXT_MB, MAX_FILE_MB = 25, 200  # the second for formats that may hold pictures or many texts
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
BLOCKS = re.compile(r"^(p|div|li|t[rdh]|br|h[1-6]|blockquote|pre|section|article|d[dt])$")


def read_bytes(path: Path, max_mb: int = MAX_FILE_MB) -> bytes:
    try:
        if path.stat().st_size > max_mb * 10**6:
            raise InputError(f"{path}: larger than the limit of {max_mb} MB")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {(error.strerror or 'cannot be read').lower()}") from error


def read_plain(path: Path, max_mb: int = MAX_FILE_MB) -> str:
    text = decode(read_bytes(path, max_mb)).lstrip("\ufeff")
    if "\0" in text or len(CONTROL.findall(text)) > len(text) / 100:
        raise InputError(
            f"{path}: a binary file, or UTF-16 without a byte order mark; save it as UTF-8 text"
        )
    if not text.strip():
        raise InputError(f"{path}: the file is empty")
    return text


def read_text(path: str | Path) -> str:
    """A document's text, with its own line endings. The file name's ending says what it is."""
    path = Path(path)
    suffix = path.suffix.lower()
    if suffix in (".rtf", ".doc", ".odt", ".pages"):
        raise InputError(f"{path}: {suffix} files are not read; save it as .docx or plain text")
    if suffix in (".html", ".htm", ".xhtml"):
        text = _html_text(read_plain(path))
    elif suffix in (".docx", ".pdf"):
        data = io.BytesIO(read_bytes(path))
        try:
            text = _word_text(data) if suffix == ".docx" else _pdf_text(data)
        except Exception as error:  # both libraries raise many kinds on a bad file
            raise InputError(f"{path}: not a readable {suffix} file ({error})") from error
    else:
        return read_plain(path, MAX_TEXT_MB)
    if not text.strip():
        scanned = "; a scanned PDF needs OCR first" if suffix == ".pdf" else ""
        raise InputError(f"{path}: it holds no text{scanned}")
    if len(text) > MAX_TEXT_MB * 10**6:
        raise InputError(f"{path}: its text is longer than the limit of {MAX_TEXT_MB} MB")
    return text


def list_files(folder: Path) -> list[Path]:
    """The files in and below `folder`, less those that the system or Word leaves there."""
    if not folder.is_dir():
        raise InputError(f"{folder}: {'not a folder' if folder.exists() else 'no such folder'}")
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not is_clutter(path.relative_to(folder))
    ]
    if not files:
        raise InputError(f"{folder}: the folder holds no files")
    return files


def is_clutter(path: Path) -> bool:
    return any(
        part.startswith((".", "~$", "__MACOSX")) or part.lower() in ("thumbs.db", "desktop.ini")
        for part in path.parts
    )


def read_folder(folder: Path) -> list[str]:
    """Every text in a folder. A single file may stand in for one."""
    return [read_text(path) for path in ([folder] if folder.is_file() else list_files(folder))]


def read_by_person(folder: Path) -> list[str]:
    """A text for each file, and for each subfolder, directly in `folder`."""
    texts = defaultdict(list)
    for path in list_files(folder):
        texts[path.relative_to(folder).parts[0]].append(read_text(path))
    return ["\n\n".join(own) for own in texts.values()]


def _html_text(markup: str) -> str:
    page = BeautifulSoup(markup, "lxml")
    for unseen in page(["title", "script", "style", "nav", "template"]):
        unseen.decompose()
    for block in page(BLOCKS):
        block.insert_before("\n")
        block.insert_after("\n")
    return page.get_text().strip()


def _word_text(data: io.BytesIO) -> str:
    import docx

    # By XPath, since `paragraphs` leaves out those in tables.
    return "\n\n".join(p.text for p in docx.Document(data).element.body.xpath(".//w:p"))


def _pdf_text(data: io.BytesIO) -> str:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    return "\n".join(page.extract_text() for page in pypdf.PdfReader(data).pages)
