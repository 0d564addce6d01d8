"""The parts of the analyses of `table1-best`."""

import numpy as np
import pandas as pd
import pytest
from conftest import made_up_pairs, made_up_text

from authorship.problems import as_problems
from experiments.analyses import _lambdag as lambdag
from experiments.analyses._accuracy import accuracy_by
from experiments.analyses._ocr import cleaned
from hrsn.cropping import random_cuts


@pytest.mark.parametrize("context", [[1, 2, 3], [3, 3, 1], [9, 9, 9], []])
def test_the_grammar_models_probabilities_sum_to_one(context):
    tokens = np.random.default_rng(0).integers(1, 5, 300).astype(np.uint64)
    chances = [
        lambdag.log_probabilities(tokens, lambdag.all_grams(np.uint64([*context, token])))[-1]
        for token in range(1, 1 + lambdag.KEPT_WORDS + lambdag.MASKS)
    ]
    assert np.exp(chances).sum() == pytest.approx(1)


def test_lambdag_favours_the_true_author():
    others = [made_up_text(author, 300) for author in range(10, 30)]
    mask, rng = lambdag.Masking(others), np.random.default_rng(0)
    known, cohort = mask(made_up_text(1, 1000)), mask(" ".join(others))
    same, different = (
        lambdag.lambda_g(known, mask(made_up_text(author, 500, 1)), cohort, rng)
        for author in (1, 2)
    )
    assert same > 0 > different


def test_the_length_of_an_excerpt_does_not_tell_its_label():
    problems = as_problems(made_up_pairs(range(5), words=3000)[0])
    cuts = random_cuts(problems, 2, np.random.default_rng(0))
    same, different = np.reshape([len(own.unknown.split()) for own in cuts], (-1, 2)).T
    assert (same == different).all() and len(set(same)) > 5


def test_accuracy_and_auc_are_by_group():
    answers = pd.DataFrame({"source": list("aabb"), "same": [1, 0, 1, 0], "score": [2, 1, -1, 1]})
    assert accuracy_by(answers, ["source"]).to_numpy().tolist() == [
        ["a", 2, 0.5, 1.0],
        ["b", 2, 0.0, 0.0],
    ]


def test_ocr_clean_up_keeps_each_characters_place():
    text = "“All web- \nfoots look^ \n\n 42 ~ \nalike.”"
    clean, places = cleaned(text)
    assert clean == '"All webfoots look alike."'
    assert text[places[clean.index("foots")] :].startswith("foots") and len(places) == len(clean)
