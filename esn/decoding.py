"""From noisy evidence per block to long passages with sharp edges."""

import numpy as np
from scipy.special import expit

EDGE_LOG_ODDS = -3.0  # that a text starts, or ends, inside a passage


def vocabulary_breaks(
    words: np.ndarray, word_blocks: np.ndarray, blocks: int, reach: int = 8
) -> np.ndarray:
    """For the gap before each block, how little vocabulary crosses it; 0 is usual.

    A word links each use to its next, if that is within `reach` blocks. Names and topics make many
    links inside a story, and none between two stories. The result is the negative log of the ratio
    of links across the gap to those across the gaps on either side.
    """
    order = np.lexsort((word_blocks, words))
    words, at = words[order], word_blocks[order]
    linked = (words[1:] == words[:-1]) & (at[1:] - at[:-1] <= reach)
    opened = np.bincount(at[:-1][linked] + 1, minlength=blocks + 1)
    closed = np.bincount(at[1:][linked] + 1, minlength=blocks + 1)
    crossing = np.log(np.cumsum(opened - closed)[:blocks] + 3.0)
    around = np.lib.stride_tricks.sliding_window_view(np.pad(crossing, reach, mode="edge"), reach)
    return (around[:blocks].max(axis=1) + around[-blocks:].max(axis=1)) / 2 - crossing


def passage_log_odds(evidence: np.ndarray, switch_log_odds: np.ndarray) -> np.ndarray:
    """A two-state hidden Markov model's posterior, from (blocks, authors) log likelihood ratios.

    `switch_log_odds[i]` is for a change of state just before block `i`.
    """
    switches = np.log(expit([switch_log_odds, -switch_log_odds])).T

    def carried(belief: np.ndarray, at: int) -> np.ndarray:
        switch, stay = switches[at]
        return np.logaddexp(belief + stay, switch) - np.logaddexp(belief + switch, stay)

    before, after = np.zeros_like(evidence), np.zeros_like(evidence)
    before[0] = after[-1] = EDGE_LOG_ODDS
    for at in range(1, len(evidence)):
        before[at] = carried(before[at - 1] + evidence[at - 1], at)
    for at in range(len(evidence) - 1, 0, -1):
        after[at - 1] = carried(after[at] + evidence[at], at)
    return before + evidence + after
