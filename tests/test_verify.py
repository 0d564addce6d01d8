"""`hrsn verify`, with the shipped model."""

import argparse
import html
import inspect
import json
import subprocess
import sys
import textwrap
import unicodedata
from pathlib import Path

import docx
import matplotlib
import pytest
from conftest import speech, write
from matplotlib.figure import Figure

import hrsn
from authorship import model_file
from hrsn.examiner import SHIPPED


def opening(name, words=1200):
    return " ".join(speech(name).split()[:words])


KNOWN = opening("1954-Eisenhower-1", 2500)
QUESTIONED = opening("1955-Eisenhower-1") + ' "A café\'s well-known résumé," he said--twice.'
STRANGER = opening("1995-Clinton-1")
CURLY = QUESTIONED.replace('"A', "“A").replace(',"', ",”").replace("'", "’").replace("--", "—")
SPANISH = (
    "Cuando llegamos al pueblo ya era de noche y nadie quiso abrirnos la puerta. Mi hermano, que "
    "siempre tiene hambre, propuso buscar una posada junto "
    "al río, pero yo estaba demasiado cansada "
    "para seguir andando. Al final dormimos bajo un árbol enorme, y por la mañana una señora muy "
    "amable nos trajo pan, queso y un poco de leche caliente antes de explicarnos el camino."
)


def answer(command, content, name="questioned.txt"):
    write("known.txt", KNOWN)
    if content is not None:
        write(name, content)
    return json.loads(command(f"hrsn verify known.txt {name} --json"))


def test_the_shipped_model_is_small_and_tells_a_stranger_from_the_author():
    assert SHIPPED.stat().st_size <= 15_000_000
    assert (
        hrsn.verify(KNOWN, STRANGER).probability < 0.5 < hrsn.verify(KNOWN, QUESTIONED).probability
    )


def test_an_unfamiliar_genre_gets_no_verdict_alone():
    verdict = hrsn.verify(opening("1851-Fillmore-1", 3000), opening("1855-Pierce-1", 3000))
    assert verdict.verdict == "undecided" and "reference" in verdict.reason


@pytest.mark.parametrize(
    "content",
    [
        QUESTIONED.encode("utf-8-sig"),
        QUESTIONED.encode("utf-16"),
        CURLY.encode("windows-1252"),
        unicodedata.normalize("NFD", CURLY),
        textwrap.fill(QUESTIONED, 41).replace("\n", "\r\n"),
        textwrap.fill(QUESTIONED, 72).replace("\n", "\r"),
    ],
    ids=["bom", "utf-16", "windows", "decomposed", "wrapped-crlf", "wrapped-cr"],
)
def test_a_file_gives_the_same_answer_however_it_was_saved(command, content):
    assert answer(command, content) == hrsn.verify(KNOWN, QUESTIONED).as_dict()


def test_word_html_and_pdf_give_the_same_answer(command):
    lines, expected = textwrap.wrap(QUESTIONED, 120), hrsn.verify(KNOWN, QUESTIONED).as_dict()
    document = docx.Document()
    for line in lines[:-1]:
        document.add_paragraph(line)
    document.add_table(1, 1).cell(0, 0).text = lines[-1]
    document.save("q.docx")
    write(
        "q.html",
        "<title>Title</title><script>var x;</script>"
        + "".join(f"<p>{html.escape(line)}</p>" for line in lines),
    )
    page = Figure()
    page.text(0, 0, "\n".join(lines), fontsize=2, parse_math=False)
    with matplotlib.rc_context({"pdf.use14corefonts": True}):
        page.savefig("q.pdf")
    assert answer(command, None, "q.docx") == answer(command, None, "q.html") == expected
    assert answer(command, None, "q.pdf")["probability"] == pytest.approx(
        expected["probability"], abs=0.03
    )


@pytest.mark.parametrize(
    "text, reason",
    [
        (opening("1955-Eisenhower-1", 30), "too little"),
        (opening("1955-Eisenhower-1", 30).replace(".", ". ") * 50, "too little"),
        (KNOWN, "too little"),
        (SPANISH, "another language"),
        (inspect.getsource(argparse.HelpFormatter), "source code"),
    ],
    ids=["short", "repeated", "copy", "spanish", "code"],
)
def test_what_cannot_be_judged_is_undecided_with_the_reason(text, reason):
    verdict = hrsn.verify(KNOWN, text)
    assert (verdict.verdict, verdict.probability) == ("undecided", 0.5) and reason in verdict.reason


@pytest.mark.parametrize(
    "shared", [opening("1905-Roosevelt-1", 600), "Sent by Zyx Qwerty"], ids=["licence", "signature"]
)
def test_shared_text_is_no_evidence(shared):
    with_it, without = (
        hrsn.verify(f"{KNOWN}\n{shared}", f"{STRANGER}\n{shared}"),
        hrsn.verify(KNOWN, STRANGER),
    )
    assert with_it.log_ratio == pytest.approx(without.log_ratio, abs=0.1)
    assert with_it.ignored_words >= len(shared.split())


def test_a_reference_counts_for_more_the_less_it_resembles_the_text(command):
    for year in range(1956, 1961):
        write(f"others/{year}.txt", opening(f"{year}-Eisenhower-1", 2500))
        write(f"strangers/{year}/speech.txt", opening(f"{year + 54}-Obama-1", 2500))
    answer(command, QUESTIONED)
    line = "hrsn verify known.txt questioned.txt --reference others --json"
    alike, unlike = (
        json.loads(command(line.replace("others", name))) for name in ("others", "strangers")
    )
    assert alike["likelihood_ratio"] < 2 < unlike["likelihood_ratio"] <= 6
    Path("others/1956.txt").unlink()
    assert "at least 5" in command(line, fails=True)


@pytest.mark.parametrize(
    "name, content, cause",
    [
        ("q.txt", None, "no such file"),
        ("q.txt", b" \n", "empty"),
        ("q.txt", bytes(range(256)), "binary"),
        ("q.txt", b"a " * 13_000_000, "limit"),
        ("q.docx", b"not a zip", "not a readable .docx"),
        ("q.pdf", "blank", "scanned"),
    ],
    ids=["missing", "empty", "binary", "huge", "damaged", "scanned"],
)
def test_a_bad_file_gets_one_line_and_overwrites_nothing(command, name, content, cause):
    write("known.txt", KNOWN)
    write("report.html", "earlier")
    if content == "blank":
        Figure().savefig(name)
    elif content:
        write(name, content)
    error = command(f"hrsn verify known.txt {name} --report report.html", fails=True)
    assert name in error and cause in error
    assert Path("report.html").read_text() == "earlier"


def test_a_damaged_newer_or_foreign_model_is_named(command, monkeypatch):
    write("a.txt", KNOWN)
    write("cut.model", SHIPPED.read_bytes()[:100_000])
    model_file.save_model({}, "esn", "esn.model")
    with monkeypatch.context() as patch:
        patch.setattr(model_file, "FORMAT", 2)
        model_file.save_model({}, "hrsn", "new.model")
    for name, cause in (("cut", "damaged"), ("new", "newer"), ("esn", "for the esn command")):
        error = command(f"hrsn verify a.txt a.txt --model {name}.model", fails=True)
        assert f"{name}.model" in error and cause in error
    assert "input too" in command("hrsn verify a.txt a.txt --report a.txt", fails=True)


def test_the_report_is_self_contained_and_keeps_text_as_text(command):
    write("known.txt", KNOWN)
    write("<b>.txt", f"{QUESTIONED} <script>alert(1)</script>")
    headline = command("hrsn verify known.txt '<b>.txt' --report page.html").splitlines()[0]
    page = Path("page.html").read_text("utf-8")
    assert headline in page and "<svg" in page and "weighed most" in page
    assert "&lt;script&gt;" in page and not any(
        s in page for s in ("<script", "<b>", "http:", "src=")
    )


def test_the_command_gives_the_same_answer_in_a_new_process(command):
    expected = answer(command, QUESTIONED)
    line = [sys.executable, "-m", "hrsn", "verify", "known.txt", "questioned.txt", "--json"]
    assert json.loads(subprocess.run(line, capture_output=True, check=True).stdout) == expected
