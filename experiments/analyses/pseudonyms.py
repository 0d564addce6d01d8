"""`make pseudonyms`: can Randall Garrett be found behind his pen names among the 34 stories?"""

from pathlib import Path

import pandas as pd

from authorship.corpora import sfgram
from authorship.overlap import without_shared
from authorship.page_furniture import without_furniture
from esn.training import train
from experiments.protocols.stream_corpus import CORRECTIONS
from experiments.runner.store import write_csv

GARRETT = "Randall P. Garrett"
SIGNED = (
    "IF Magazine March 1954",
    "IF Magazine March 1974",
    "IF Magazine October 1954",
)  # by him alone
EXCERPT = slice(100_000, 112_000)  # characters of each issue, as other people's text


def run(results: Path) -> pd.DataFrame:
    """Each pen name is sought by a model that has his signed passages and his other pen names.

    Everyone else's stories are scored by the model that has all of them.
    """
    stories = sfgram.read_stories()
    issues = [without_furniture(issue) for issue in sfgram.read_issues(CORRECTIONS)]
    signed = [
        i.text[p.start : p.end]
        for i in issues
        if i.name in SIGNED
        for p in i.passages
        if p.author == "garrett"
    ]
    others = [i.text[EXCERPT] for i in issues if all(p.author != "garrett" for p in i.passages)]
    # Nine stories are in the magazines too; they must stay on the tested side.
    everything = " ".join(story.text for story in stories)
    signed, others = ([without_shared(" ".join(side), everything)] for side in (signed, others))

    own = [story for story in stories if story.author == GARRETT]
    locators = {
        byline: train([*signed, *(story.text for story in own if story.byline != byline)], others)
        for byline in {None, *(story.byline for story in own)}
    }
    lines = []
    for story in stories:
        locator = locators.get(story.byline, locators[None])
        kind = "alone" if story in own else "collaboration" if GARRETT in story.author else "others"
        marked = sum(found.end - found.start for found in locator.locate(story.text)) / len(
            story.text
        )
        evidence = locator.method.evidence([story.text])[0].scores.mean()
        lines.append(
            {
                "kind": kind,
                "author": story.author,
                "byline": story.byline,
                "evidence": evidence,
                "marked": marked,
            }
        )
    table = pd.DataFrame(lines).sort_values("evidence", ascending=False)
    write_csv(table, results / "pseudonyms.csv")
    return table
