"""Tokens, hashes, vectors and overlap."""

from collections import Counter

import numpy as np
import pytest
from conftest import made_up_text

from authorship import cache
from authorship.errors import InputError
from authorship.ngrams import code_points, ngrams, span_hashes, token_spans
from authorship.overlap import without_shared
from authorship.tokens import document_tokens, replace_contacts, split_sentences, split_stream
from authorship.vectors import UNKNOWN, load_vectors
from hrsn.halvani_features import SETTINGS, halvani_similarities


def test_contacts_become_one_word_each():
    text = "See http://example.org/a or www.example.org and write to a.b@example.org, 555-123-4567."
    assert replace_contacts(text) == "See URL or URL and write to EMAIL, PHONE."


def test_sentences_end_at_stops_and_blank_lines_but_not_at_wrapped_lines():
    tokens = split_sentences("One two.  Three\r\nfour\n\nFive")
    assert tokens["opens_sentence"].tolist() == [True, False, False, True, False, True]


def test_streams_keep_white_space_and_pass_spacys_length_limit():
    assert split_stream("a b\nc")[["end", "is_space"]].tolist() == [
        (1, False),
        (3, False),
        (4, True),
        (5, False),
    ]
    assert len(split_stream("abcdefghi " * 110_000)) == 110_000


def test_texts_are_cached_only_on_request(data_folder, monkeypatch):
    (expected,) = document_tokens(["One two."])
    assert not data_folder.exists()
    monkeypatch.setenv("AUTHORSHIP_CACHE_TEXTS", "1")
    document_tokens(["One two."])
    monkeypatch.setattr(cache, "_map_in_parallel", lambda _, items: [pytest.fail(i) for i in items])
    np.testing.assert_array_equal(document_tokens(["One two."])[0], expected)


def test_glove_files_load_and_name_a_bad_line(tmp_path):
    path = tmp_path / "glove.txt"
    path.write_bytes(b"\xef\xbb\xbf3 2\r\nthe 1 2\r\n. . . 3 4\r\nX 5 6\r\n\r\n")
    vectors = load_vectors(str(path))
    ids = vectors.ids(split_sentences("the X cat")["word"])
    assert vectors.table[ids].tolist() == [[1, 2], [5, 6], [0, 0]] and ids[2] == UNKNOWN
    (tmp_path / "bad.txt").write_text("the 1 2\ncat 3\n")
    with pytest.raises(InputError, match="line 2"):
        load_vectors(str(tmp_path / "bad.txt"))


def test_tokens_are_words_numbers_and_single_marks():
    text = "Don't—'señor' 漢字 42nd!! Don't"
    codes = code_points(text)
    starts, ends, is_word = token_spans(codes)
    tokens = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    assert tokens == ["Don't", "—", "'", "señor", "'", "漢字", "42nd", "!", "!", "Don't"]
    assert is_word.sum() == 5
    assert len(set(span_hashes(codes, starts, ends))) == len(set(tokens))


@pytest.mark.parametrize("n", [1, 4, 10])
def test_hashed_ngrams_count_like_strings(n):
    text = made_up_text(0, 2000)
    plain = Counter(text[at : at + n] for at in range(len(text) - n + 1))
    assert sorted(Counter(ngrams(code_points(text), n)).values()) == sorted(plain.values())


def test_halvani_similarities_worked_by_hand():
    similarity = dict(zip(SETTINGS, halvani_similarities(("ab 7 ab ac!", "ab!  bc?")), strict=True))
    assert similarity["punctuation n-grams", (1,)] == pytest.approx(1 / 2)  # 1/2 + 1/2 apart
    assert similarity["prefixes", (1,)] == pytest.approx(1 / 2)  # a a a ! against a ! b ?
    assert similarity["suffixes", (1,)] == pytest.approx(1 / 1.5)  # b b c ! against b ! c ?
    assert similarity["punctuation n-grams", (2,)] == pytest.approx(1 / 3)
    assert len({category for category, _ in SETTINGS}) == 9


def test_shared_passages_are_cut_whatever_their_case_or_wrapping():
    quote = "one two three four five six seven eight nine."
    assert (
        without_shared(f"Before. {quote} After.", quote.upper().replace(" ", "\n> "))
        == "Before. After."
    )
    assert without_shared("one two three four", quote) == "one two three four"
