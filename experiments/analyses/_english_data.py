"""The shipped model's data. No author or text is in two of its three roles.

background     teaches which features are common, and how one author's texts vary
calibration    teaches what the measures mean, at all lengths
test           is used only by `make model-evaluation`
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np

from authorship.corpora import blogs, pan, pretraining, reuters, sfgram, speeches
from authorship.corpora.authors import word_count
from authorship.corpora.pairing import Case, Writer, draw_cases, pair_cases
from authorship.folds import text_key
from authorship.overlap import cut_spans
from authorship.page_furniture import without_furniture
from authorship.problems import Instance, Problem
from experiments.protocols.stream_corpus import CORRECTIONS
from hrsn.cropping import LONGEST, cut, random_cuts

TEST_WORDS = (2000, 800)
PAN_TESTS = [name for name in pan.SETS if name.endswith("test")]


@cache
def writers() -> dict[str, dict[str, list[Writer]]]:
    rng = np.random.default_rng(0)

    def shuffled(own: list[Writer]) -> list[Writer]:
        return [own[at] for at in rng.permutation(len(own))]

    bloggers, journalists, presidents = map(
        shuffled, (blogs.read_bloggers(), reuters.read_journalists(), speeches.read_presidents())
    )
    tested = [blogger for blogger in bloggers if word_count(blogger) > 3400][:800]
    names = {blogger.name for blogger in tested}
    bloggers = [blogger for blogger in bloggers if blogger.name not in names]
    return {
        "background": {"blogs": bloggers[1600:], "news": journalists[30:]},
        # Speeches are kept out of the background, to teach what an unfamiliar genre looks like.
        "calibration": {
            "blogs": bloggers[:1600],
            "news": journalists[12:30],
            "speeches": presidents[14:],
        },
        "test": {"blogs": tested, "news": journalists[:12], "speeches": presidents[:14]},
    }


def background() -> list[Instance]:
    rng, role = np.random.default_rng(1), writers()["background"]
    instances = pairs(role["blogs"], 1, "blogs", None, rng) + pairs(
        role["news"], 10, "news", None, rng
    )
    # Neighbouring stretches of magazines and of Wikipedia stand for fiction, talk and exposition.
    issues = map(without_furniture, sfgram.read_issues(CORRECTIONS))
    fiction = " ".join(cut_spans(issue.text, [p[:2] for p in issue.passages]) for issue in issues)
    dialogue = " ".join(re.findall("“([^“”]{1,600})”", fiction))
    wikipedia = " ".join(pretraining.paragraphs("wikipedia"))
    for source, text, count in (
        ("magazines", fiction, 500),
        ("dialogue", dialogue, 200),
        ("wikipedia", wikipedia, 300),
    ):
        starts = np.linspace(0, len(text) - 14_000, count).astype(int)
        problems = (
            Problem((text[at : at + 8000],), text[at + 9000 : at + 14_000]) for at in starts
        )
        instances += pair_cases(
            [Case(Writer(str(at), []), p) for at, p in enumerate(problems)], source, 0, rng
        )
    return instances


def calibration() -> list[Instance]:
    """In three parts. Blogs and news are divided by author; each other genre is in one part."""
    rng, role, longest = np.random.default_rng(2), writers()["calibration"], (LONGEST, LONGEST)
    tested = {
        text_key(t)
        for name in PAN_TESTS
        for i in pan.read_set(name)
        for t in (*i.problem.known, i.problem.unknown)
    }
    essays, novels, plays = (
        [
            i
            for i in pan.read_set(name)
            if tested.isdisjoint(map(text_key, (*i.problem.known, i.problem.unknown)))
        ]
        for name in ("pan14-essays-train", "pan14-novels-train", "pan15-train")
    )
    instances = []
    for part, other in enumerate(
        (pairs(role["speeches"], 6, "speeches", longest, rng), essays + plays, novels)
    ):
        bloggers = pairs(role["blogs"][part::3], 1, "blogs", longest, rng)
        journalists = pairs(role["news"][part::3], 6, "news", longest, rng)
        own = [
            *random_crops(bloggers, 4, rng),
            *random_crops(journalists, 10, rng),
            *random_crops(other, 7, rng),
        ]
        instances += [i._replace(part=part) for i in own]
    return instances


def random_crops(
    instances: list[Instance], times: int, rng: np.random.Generator
) -> Iterator[Instance]:
    problems = random_cuts([i.problem for i in instances], times, rng)
    return (i._replace(problem=own) for i, own in zip(instances * times, problems, strict=True))


def test_sets() -> dict[str, list[Instance]]:
    rng, role = np.random.default_rng(3), writers()["test"]
    sets = {
        genre: pairs(role[genre], count, genre, TEST_WORDS, rng)
        for genre, count in (("blogs", 1), ("news", 10), ("speeches", 10))
    }
    stories = defaultdict(list)
    for story in sfgram.read_stories():
        if " and " not in story.author:
            stories[story.author].append(story.text[1000:])  # past the title and the blurb
    cases = [
        Case(Writer(author, []), Problem((known,), unknown))
        for author, own in stories.items()
        for known in own
        for unknown in own
        if known != unknown
    ]
    cases = [case._replace(problem=cut(case.problem, TEST_WORDS)) for case in cases]
    return (
        sets
        | {"stories": pair_cases(cases, "stories", 0, rng)}
        | {name: pan.read_set(name) for name in PAN_TESTS}
    )


def pairs(
    own: Iterable[Writer],
    count: int,
    genre: str,
    words: tuple[int, int] | None,
    rng: np.random.Generator,
) -> list[Instance]:
    cases = [case for writer in own for case in draw_cases(writer, count, rng, words)]
    return pair_cases(cases, genre, 0, rng)


def crop(instance: Instance, sizes: Iterable[int]) -> Instance:
    return instance._replace(problem=cut(instance.problem, sizes))
