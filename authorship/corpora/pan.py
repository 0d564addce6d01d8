"""The PAN 2013-15 verification sets."""

from authorship.corpora.fetch import fetch
from authorship.corpora.pan_format import read_instances
from authorship.problems import Instance

SETS = {
    "pan13-train": "PAN13/pan13_train",
    "pan13-test": "PAN13/pan13_test02",
    "pan14-essays-train": "PAN14/pan14_train_english-essays",
    "pan14-essays-test": "PAN14/pan14_test02_english-essays",
    "pan14-novels-train": "PAN14/pan14_train_english-novels",
    "pan14-novels-test": "PAN14/pan14_test02_english-novels",
    "pan15-train": "PAN15/pan15_train",
    "pan15-test": "PAN15/pan15_test",
}
ID_PREFIXES = {"english": ("EN", "EE"), "greek": ("GR",), "spanish": ("SP",)}


def read_set(name: str, language: str = "english") -> list[Instance]:
    """One of `SETS`. Problem ids repeat across sets, so each gets the set's name."""
    instances = read_instances(fetch("pan") / "data" / SETS[name], source=name.rsplit("-", 1)[0])
    return [
        i._replace(id=f"{name}-{i.id}") for i in instances if i.id.startswith(ID_PREFIXES[language])
    ]


def read_english() -> list[Instance]:
    return [instance for name in SETS for instance in read_set(name)]
