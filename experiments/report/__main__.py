"""Fill each `<!-- name -->` ... `<!-- end -->` block of the docs, and draw the figures."""

import re
from pathlib import Path

from experiments import ROOT
from experiments.report.blocks import blocks
from experiments.report.figures import draw_figures
from experiments.runner.store import PUBLISHED

BLOCK = re.compile(r"(<!-- ([\w-]+) -->\n).*?(<!-- end -->)", re.DOTALL)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def filled_pages() -> dict[Path, str]:
    contents = blocks(PUBLISHED)
    return {
        page: BLOCK.sub(
            lambda found: f"{found[1]}{contents[found[2]]}\n{found[3]}",
            page.read_text(encoding="utf-8"),
        )
        for page in PAGES
    }


if __name__ == "__main__":
    for figure in draw_figures(PUBLISHED, ROOT / "docs" / "figures"):
        print(figure.relative_to(ROOT))
    for page, text in filled_pages().items():
        page.write_text(text, encoding="utf-8")
