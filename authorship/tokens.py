"""spaCy's tokens and sentences, as the two papers use them."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from authorship.cache import map_texts

SENTENCE_TOKEN = np.dtype([("word", np.uint64), ("opens_sentence", bool)])
STREAM_TOKEN = np.dtype([("word", np.uint64), ("end", np.int32), ("is_space", bool)])
# textacy's patterns are slow, and quadratic in a word's length, so they see only likely words.
MAY_BE_ADDRESS = re.compile(r"(?<!\S)(?=\S{0,200}?(?:@|\w\.\w|://))\S{5,300}(?!\S)")
MAY_HAVE_PHONE = re.compile(r"\d{3}[ .-]?\d{4}")


@cache
def _pipeline() -> Any:
    import spacy

    nlp: Any = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.max_length = 2**31 - 1  # the default guards the parser's memory; there is no parser here
    nlp.tokenizer.max_cache_size = 500_000
    return nlp


def replace_contacts(text: str) -> str:
    """Replace URLs, e-mail addresses and phone numbers by one word each (HRSN, section 3.3)."""
    from textacy.preprocessing import replace

    text = MAY_BE_ADDRESS.sub(
        lambda word: replace.urls(replace.emails(word[0], "EMAIL"), "URL"), text
    )
    return replace.phone_numbers(text, "PHONE") if MAY_HAVE_PHONE.search(text) else text


def split_sentences(text: str) -> np.ndarray:
    """A document's tokens, without white space. A blank line also ends a sentence."""
    paragraphs = (" ".join(part.split()) for part in re.split(r"\n\s*\n", replace_contacts(text)))
    columns = [doc.to_array(["ORTH", "SENT_START"]) for doc in map(_pipeline(), paragraphs)]
    words, starts = np.concatenate(columns).T
    tokens = np.empty(len(words), SENTENCE_TOKEN)
    tokens["word"], tokens["opens_sentence"] = words, starts == 1
    return tokens


def split_stream(text: str) -> np.ndarray:
    """A stream's tokens and where each ends. White space counts, as in the ESN paper's sizes."""
    doc = _pipeline().tokenizer(text)
    words, starts, lengths, is_space = doc.to_array(["ORTH", "IDX", "LENGTH", "IS_SPACE"]).T
    tokens = np.empty(len(doc), STREAM_TOKEN)
    tokens["word"], tokens["end"], tokens["is_space"] = words, starts + lengths, is_space
    return tokens


def document_tokens(texts: Sequence[str]) -> list[np.ndarray]:
    return map_texts(split_sentences, texts)


def stream_tokens(texts: Sequence[str]) -> list[np.ndarray]:
    return map_texts(split_stream, texts)
