"""From each token's logits to the best sequence of labels that makes whole spans."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from .labels import BACKGROUND, Label

Logits = NDArray[np.float32]

# The steps that Privacy Filter's calibration file can favour, each after "transition_bias_".
STEPS = (
    "background_stay",
    "background_to_start",
    "inside_to_continue",
    "inside_to_end",
    "end_to_background",
    "end_to_start",
)


def continues(before: Label, after: Label) -> bool:
    return before.boundary in "BI" and after.boundary in "IE" and before.category == after.category


class Decoder:
    """Viterbi's algorithm.

    A span must start with B or S if its category has a B, and end with E or S if it has an E.
    In IOB1, B only parts neighbours, so I may start a span too.
    """

    def __init__(self, labels: Sequence[Label], biases: Mapping[str, float], iob1: bool = False) -> None:
        self.labels = labels

        def step(before: Label, after: Label) -> float:
            if continues(before, after):
                return biases.get("inside_to_end" if after.boundary == "E" else "inside_to_continue", 0)
            unfinished = before.boundary in "BI" and Label("E", before.category) in labels
            unopened = after.boundary in "IE" and Label("B", after.category) in labels and not iob1
            if unfinished or unopened:
                return -np.inf
            if before == BACKGROUND:
                return biases.get("background_stay" if after == BACKGROUND else "background_to_start", 0)
            return biases.get("end_to_background" if after == BACKGROUND else "end_to_start", 0)

        self.into = np.array([[step(before, after) for before in labels] for after in labels], np.float64)
        outside = labels.index(BACKGROUND)
        self.first = np.where(np.isfinite(self.into[:, outside]), 0, -np.inf)
        self.last = np.where(np.isfinite(self.into[outside]), 0, -np.inf)

    def path(self, logits: Logits) -> list[int]:
        """A softmax would add the same to every path, so the logits serve as they are."""
        came_from = np.zeros(logits.shape, np.uint16)
        scores = self.first + logits[0]
        for token in range(1, len(logits)):
            ways = self.into + scores
            came_from[token] = ways.argmax(axis=1)
            scores = ways.max(axis=1) + logits[token]
        path = [int((scores + self.last).argmax())]
        for row in came_from[:0:-1]:
            path.append(int(row[path[-1]]))
        return path[::-1]

    def spans(self, logits: Logits) -> Iterator[tuple[int, int, str]]:
        """The first token, the last token and the category of each span."""
        first, before = 0, BACKGROUND
        for token, label in enumerate([*(self.labels[number] for number in self.path(logits)), BACKGROUND]):
            if not continues(before, label):
                if before != BACKGROUND:
                    yield first, token - 1, before.category
                first = token
            before = label
