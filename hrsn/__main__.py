"""The `hrsn` command. Each subcommand imports what it needs, so that the others start fast."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from authorship.command import about, check_output, new_app, note, run_app
from authorship.errors import InputError
from hrsn.methods import METHODS

app = new_app("Did one person write both texts?")

Model = Annotated[
    Path | None, Option(help="A model from `hrsn train`. Default: the shipped English one.")
]
Output = Annotated[Path, Option("--output", "-o", help="The file to write.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Corpus = Annotated[
    Path, Argument(help="A folder per author, a CSV or JSONL of author and text, or PAN problems.")
]
Method = Annotated[
    str | None,
    Option(
        help=f"{', '.join(METHODS)}. Default: best, or ngram below 1,000 problems. "
        "The hrsn methods need word vectors: python -m spacy download en_core_web_lg"
    ),
]
Vectors = Annotated[
    str | None, Option(help="For the hrsn methods: a spaCy pipeline or GloVe file.")
]
Epochs = Annotated[
    int | None, Option(min=1, help="For the hrsn methods. Default: 30, or 8 for hrsn-plus.")
]


@app.command()
def verify(
    files: Annotated[
        list[Path],
        Argument(metavar="KNOWN... QUESTIONED", help="Text, .docx, .html or .pdf files."),
    ],
    model: Model = None,
    reference: Annotated[
        Path | None,
        Option(help="A folder of texts by other possible authors: a file or a subfolder for each."),
    ] = None,
    as_json: AsJson = False,
    report: Annotated[Path | None, Option(help="Also write this HTML page.")] = None,
) -> None:
    """Did the author of the known texts write the last one?"""
    from authorship.problems import Problem
    from authorship.reading import read_by_person, read_text

    if len(files) < 2:
        raise InputError("give at least one known file, and then the questioned file")
    check_output(report, [*files, model])
    *known, questioned = map(read_text, files)
    others = read_by_person(reference) if reference else None

    from hrsn.examiner import Examiner

    examiner = Examiner.load(model)
    with about(reference):
        verdict = examiner.verify(known, questioned, others)
    if report:
        from hrsn.report import write_verdict_report

        write_verdict_report(
            report, examiner, Problem(tuple(known), questioned), verdict, [f.name for f in files]
        )
    print(
        json.dumps(verdict.as_dict())
        if as_json
        else "\n".join([verdict.headline(), *verdict.facts()])
    )


@app.command()
def score(
    problems: Annotated[
        Path,
        Argument(
            help="PAN problem folders, a PAN pairs.jsonl, or a CSV with id, known and unknown."
        ),
    ],
    output: Output,
    model: Model = None,
) -> None:
    """Answer many problems, as PAN's JSON lines. One that cannot be judged gets 0.5."""
    from authorship.corpora.pan_format import read_problems
    from authorship.storage import atomic_path
    from hrsn.examiner import Examiner

    check_output(
        output,
        [
            problems,
            model,
            *(problems / name for name in ("pairs.jsonl", "truth.jsonl", "truth.txt")),
        ],
    )
    examiner, by_id = Examiner.load(model), read_problems(problems)
    verdicts = dict(zip(by_id, examiner.verify_all(by_id.values()), strict=True))
    with atomic_path(output) as scratch:
        scratch.write_text(
            "".join(
                json.dumps({"id": name, "value": v.probability}) + "\n"
                for name, v in verdicts.items()
            )
        )
    note(f"Wrote {len(verdicts):,} answers to {output}.")
    if refused := [f"{name}: {v.objection}" for name, v in verdicts.items() if v.objection]:
        note(
            f"{len(refused):,} could not be judged, and have "
            f"the value 0.5. The first is {refused[0]}."
        )


@app.command()
def evaluate(answers: Path, truth: Path, as_json: AsJson = False) -> None:
    """PAN's measures. Exactly 0.5, or a missing answer, abstains."""
    from authorship.corpora.pan_format import read_truth, read_values

    given, same = read_values(answers), read_truth(truth)
    if not given.keys() & same.keys():
        raise InputError(f"{answers}: none of its ids is in {truth}")
    if strangers := given.keys() - same.keys():
        note(
            f"Ignoring {len(strangers):,} answers whose ids are "
            f"not in {truth}, such as {min(strangers)}."
        )
    _print_measures(list(same.values()), [given.get(name, 0.5) for name in same], as_json)


@app.command()
def train(
    corpus: Corpus,
    output: Output,
    method: Method = None,
    vectors: Vectors = None,
    epochs: Epochs = None,
) -> None:
    """Train and calibrate a model on your own corpus, in any language."""
    from hrsn.methods import new_method
    from hrsn.pan_measures import cllr, pan_measures
    from hrsn.training import read_corpus, train_and_check

    check_output(output, [corpus])
    chosen = new_method(method, vectors, epochs) if method else None
    instances = read_corpus(corpus)
    with about(corpus):
        examiner, same, log_ratios = train_and_check(instances, chosen)
    examiner.save(output)
    print(f"Wrote {output}. {examiner.about}")
    print(
        f"On {len(same):,} held-back problems: AUC {pan_measures(same, log_ratios)['auc']:.3f}, "
        f"Cllr {cllr(same, log_ratios):.2f}."
    )
    print(f"A corpus of this size supports likelihood ratios up to {examiner.max_ratio:g}.")


@app.command()
def crossval(
    corpus: Corpus,
    method: Method = None,
    vectors: Vectors = None,
    epochs: Epochs = None,
    as_json: AsJson = False,
) -> None:
    """Measure a method on your own corpus, by five-fold cross-validation."""
    from hrsn.methods import new_method
    from hrsn.training import PARTS, cross_validate, read_corpus

    chosen, instances = new_method(method, vectors, epochs) if method else None, read_corpus(corpus)
    if 0 < len({author for i in instances for author in i.authors}) < 2 * PARTS:
        note(
            "With fewer than ten authors the folds share them, "
            "so new authors will be harder than this."
        )
    with about(corpus):
        answers = cross_validate(instances, chosen)
    _print_measures([i.same for i in instances], answers.tolist(), as_json)


def _print_measures(same: list[bool], answers: list[float], as_json: bool) -> None:
    import numpy as np

    from hrsn.pan_measures import pan_measures

    measures = pan_measures(np.array(same), np.array(answers))
    lines = (
        f"{name:<9}{'undefined' if value is None else f'{value:.3f}'}"
        for name, value in measures.items()
    )
    print(json.dumps(measures) if as_json else "\n".join(lines))


def main() -> None:
    run_app(app)


if __name__ == "__main__":
    main()
