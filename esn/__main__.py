"""The `esn` command. Each subcommand imports what it needs, so that the others start fast."""

import codecs
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from authorship.command import about, check_output, new_app, note, run_app
from authorship.errors import InputError
from esn.methods import METHODS, new_method

app = new_app("Where in this stream does an author write?")


@app.command()
def train(
    output: Annotated[Path, Option("--output", "-o", help="The model file to write.")],
    known: Annotated[
        Path | None, Option(help="A folder of the author's texts: 20,000 words are good.")
    ] = None,
    others: Annotated[
        Path | None, Option(help="A folder of many other people's texts, of the same genre.")
    ] = None,
    tagged: Annotated[
        Path | None,
        Option(help="Instead: files with SFGRAM_START_<NAME> and SFGRAM_STOP_<NAME> tags."),
    ] = None,
    author: Annotated[str | None, Option(help="The NAME to learn from the tagged files.")] = None,
    method: Annotated[
        str,
        Option(
            help=f"{', '.join(METHODS)}. wv, bidirectional, stacked, lstm and gru "
            "need word vectors: "
            "python -m spacy download en_core_web_lg. "
            "c3 downloads Wikipedia text and trains its vectors, once."
        ),
    ] = "best",
    vectors: Annotated[
        str | None, Option(help="For those five: a spaCy pipeline or GloVe file.")
    ] = None,
) -> None:
    """Learn one author's style."""
    from authorship.corpora.tagged import read_tagged
    from authorship.reading import read_folder
    from esn import training

    check_output(output, [known, others])
    if known and others and not (tagged or author):
        sides, source = (read_folder(known), read_folder(others)), f"{known} and {others}"
    elif tagged and author and not (known or others):
        sides, source = training.split_tagged(read_tagged(tagged), author), str(tagged)
    else:
        raise InputError("give --known and --others, or else --tagged and --author")
    chosen = new_method(method, vectors)
    with about(source):
        locator = training.train(*sides, chosen)
    locator.save(output)
    print(f"Wrote {output}. {locator.about}")


@app.command()
def locate(
    model: Path,
    files: Annotated[
        list[Path], Argument(help="Text, .docx, .html or .pdf files, or - for a live UTF-8 stream.")
    ],
    as_json: Annotated[bool, Option("--json", help="Print a line of JSON per passage.")] = False,
    report: Annotated[Path | None, Option(help="Also write this HTML page.")] = None,
) -> None:
    """Print the author's passages, with their character offsets."""
    from authorship.reading import read_text
    from esn.locator import Found, Locator

    def show(name: str, passage: Found) -> None:
        line = (
            f"{name}  {passage.start}-{passage.end}  score "
            f"{passage.score:.1f}  {passage.opening} ..."
        )
        print(json.dumps({"file": name, **passage._asdict()}) if as_json else line, flush=True)

    check_output(report, [model, *files])
    locator = Locator.load(model)
    if Path("-") in files:
        if report or len(files) > 1:
            raise InputError("- stands alone: a live stream is not kept, so it has no report")
        for passage in locator.follow(_standard_input()):
            show("-", passage)
        return
    texts = {str(path): read_text(path) for path in files}
    found = {name: locator.locate(text) for name, text in texts.items()}
    for name, passages in found.items():
        for passage in passages:
            show(name, passage)
    if not any(found.values()):
        note("Found no passage by the author.")
    if report:
        from esn.report import write_passage_report

        write_passage_report(report, locator, texts, found)


def _standard_input() -> Iterator[str]:
    """Text as soon as it arrives, whether or not a line has ended."""
    try:
        yield from codecs.iterdecode(iter(sys.stdin.buffer.read1, b""), "utf-8-sig")  # type: ignore[union-attr]
    except UnicodeDecodeError as error:
        raise InputError(
            "standard input: not UTF-8; convert it, or name the file instead"
        ) from error


def main() -> None:
    run_app(app)


if __name__ == "__main__":
    main()
