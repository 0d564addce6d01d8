"""`esn train` and `esn locate`, on real prose."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import made_up_stream, speech, write

import esn
from esn import locator

KNOWN = [speech(f"{year}-Clinton-1") for year in (1994, 1995, 1996)]
OTHERS = [
    speech(f"{name}-1")
    for name in (
        "1950-Truman",
        "1958-Eisenhower",
        "1963-Kennedy",
        "1967-Johnson",
        "1971-Nixon",
        "1976-Ford",
        "1984-Reagan",
        "1991-Bush",
        "2003-Bush",
        "2011-Obama",
    )
]
BEFORE, PASSAGE, AFTER = (
    speech(f"{name}-1")[:24_000] + "\n" for name in ("1925-Coolidge", "1998-Clinton", "1930-Hoover")
)
STREAM = BEFORE + PASSAGE + AFTER


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "clinton.model"
    esn.train(KNOWN, OTHERS).save(path)
    return path


def assert_is_the_passage(start, end, stretch=1.0):
    assert start == pytest.approx(len(BEFORE) * stretch, abs=1500)
    assert end == pytest.approx(len(BEFORE + PASSAGE) * stretch, abs=1500)


def test_offsets_are_into_the_text_as_given(command, model):
    spaced = STREAM.replace(" ", " \r\n")
    write("stream.txt", spaced.encode("utf-16"))
    write("absent.txt", BEFORE + AFTER)
    (found,) = map(
        json.loads,
        command(f"esn locate {model} stream.txt absent.txt --json --report page.html").splitlines(),
    )
    assert (
        found["file"] == "stream.txt"
        and spaced[found["start"] :].split()[:5] == found["opening"].split()[:5]
    )
    assert_is_the_passage(found["start"], found["end"], len(spaced) / len(STREAM))
    assert "Found 1 passage " in Path("page.html").read_text("utf-8")


@pytest.mark.parametrize(
    "text",
    ["", "Hello.", "x" * 50_000, "Ночь, улица, фонарь. " * 3000],
    ids=["empty", "short", "unbroken", "russian"],
)
def test_nothing_is_found_in_what_is_not_prose_of_the_kind(model, text):
    assert esn.Locator.load(model).locate(text) == []


def test_a_live_stream_is_answered_soon_in_bounded_memory_however_it_is_cut(model, monkeypatch):
    loaded, stream, sizes, fed = esn.Locator.load(model), STREAM + BEFORE + AFTER, [], []
    trace = locator.Locator.trace
    monkeypatch.setattr(
        locator.Locator, "trace", lambda self, text: sizes.append(len(text)) or trace(self, text)
    )
    chunks = (fed.append(at) or stream[at : at + 77] for at in range(0, len(stream), 77))
    ((found, when),) = [(passage, fed[-1]) for passage in loaded.follow(chunks)]
    assert_is_the_passage(found.start, found.end)
    assert when - found.end < 11_000 and max(sizes) < 42_000
    assert list(loaded.follow([stream])) == [found]


def test_standard_input_is_reported_before_it_ends(model):
    line = [sys.executable, "-m", "esn", "locate", str(model), "-", "--json"]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(STREAM.encode())
        process.stdin.flush()
        found = json.loads(process.stdout.readline())
    assert_is_the_passage(found["start"], found["end"])


def test_training_from_folders_reports_its_check(command):
    for folder, texts in (("known", KNOWN), ("others", OTHERS)):
        for number, text in enumerate(texts):
            write(f"{folder}/{number}.txt", text)
    assert "held-back fifth" in command("esn train --known known --others others -o m")
    write("few/0.txt", KNOWN[0][:1000])
    assert "5,000 are needed" in command("esn train --known few --others others -o m", fails=True)
    assert len(esn.Locator.load("m").locate(STREAM)) == 1


def test_the_papers_network_trains_from_tagged_files(command, vectors_file):
    for number in range(6):
        text, ((start, end),) = made_up_stream(number, 1000)
        write(
            f"tagged/{number}.txt",
            f"{text[:start]}SFGRAM_START_ANN\n{text[start:end]}SFGRAM_STOP_ANN\n{text[end:]}",
        )
    assert "the tags name: ann" in command("esn train --tagged tagged --author Bo -o m", fails=True)
    command(f"esn train --tagged tagged --author Ann -o m --method wv --vectors {vectors_file}")
    text, ((start, end),) = made_up_stream(9, 1000)
    assert any(
        found.start < (start + end) / 2 < found.end for found in esn.Locator.load("m").locate(text)
    )
