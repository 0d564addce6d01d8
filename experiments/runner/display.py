"""Summaries as tables for people: text cells, for the terminal and for the docs."""

import pandas as pd
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

TITLES = {
    "table1": "Table 1: same author? (%, mean ± sd over folds)",
    "sfgram-task1": "SFGram task 1: which tokens are the author's? (F1, mean ± sd over folds)",
    "sfgram-task2": "SFGram task 2: which issues hold the author? (F1, mean ± sd over folds)",
}
CAPTIONS = {
    "table1": "Our corpus is a public stand-in for the paper's, and 80% blogs.",
    "sfgram": "The paper's figures are in brackets.",
    "demo": "DEMO: a miniature on State of the Union addresses. These figures reproduce nothing.",
}


def number(value: float, deviation: float = float("nan"), percent: bool = False) -> str:
    shown = [f"{100 * v:.1f}" if percent else f"{v:.2f}" for v in (value, deviation) if pd.notna(v)]
    return " ± ".join(shown)


def summary_cells(summary: pd.DataFrame) -> pd.DataFrame:
    if "author" in summary:
        cells = pd.DataFrame([_stream_cells(own) for _, own in summary.groupby("row", sort=False)])
    else:
        cells = pd.DataFrame([_pair_cells(line) for _, line in summary.iterrows()])
    return cells.loc[:, (cells != "").any()]


def _pair_cells(line: pd.Series) -> dict[str, str]:
    measures = {
        m: number(line[m], line[f"{m}_sd"], percent=True)
        for m in ("precision", "recall", "f1", "accuracy")
    }
    return {
        "row": line.row,
        **measures,
        "paper's accuracy": number(line.paper_accuracy, line.paper_accuracy_sd, percent=True),
        "AUC": number(line.auc, percent=True),
        "folds": str(line.folds),
    }


def _stream_cells(lines: pd.DataFrame) -> dict[str, str]:
    average = lines.iloc[-1]
    authors = {
        line.author: number(line.f1, line.f1_sd)
        + (f" [{number(line.paper_f1)}]" if pd.notna(line.paper_f1) else "")
        for _, line in lines.iterrows()
    }
    text = average.labels + (", masked" if average.masked else "")
    return {
        "row": average.row,
        **authors,
        "pooled": number(average.pooled_f1),
        "folds": str(average.folds),
        "labels": text,
    }


def print_cells(cells: pd.DataFrame, title: str, caption: str = "") -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for column in cells:
        table.add_column(Text(str(column)))
    for line in cells.fillna("").to_numpy():
        table.add_row(
            *(
                Text(f"{round(cell, 3):.10g}" if isinstance(cell, float) else str(cell))
                for cell in line
            )
        )
    # Wide enough that no figure is ever cut short.
    Console(width=200, highlight=False).print(
        Text(f"\n{title}", "bold"), table, Text(caption), sep="\n"
    )


def print_summary(table: str, summary: pd.DataFrame) -> None:
    print_cells(summary_cells(summary), TITLES[table], CAPTIONS.get(summary.corpus.iloc[0], ""))
