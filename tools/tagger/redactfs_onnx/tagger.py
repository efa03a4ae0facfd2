"""From a text to its spans, given something that turns a window of tokens into logits."""

import json
import math
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

import numpy as np
from tokenizers import Tokenizer

from .decoder import STEPS, Decoder, Logits
from .errors import TaggerError, one_line
from .labels import BACKGROUND, KEEP, classes_of, parse_label
from .lock import CALIBRATION, CONFIG, TOKENIZER
from .spans import Span, in_bytes, whole_words
from .store import PinnedModel

# Raise it when the same model and flags can give other spans: cached ones are then found again.
DECODER_VERSION = 1
USUAL_WINDOW = 1024
LEAST_WINDOW = 16

Classify = Callable[[list[int]], Logits]


def windows(count: int, width: int, margin: int) -> Iterator[tuple[slice, slice]]:
    """The tokens that each window reads, and those of them that it labels: all but its inner margins."""
    done = 0
    while done < count:
        start = max(0, done - margin)
        end = min(count, start + width)
        until = end if end == count else end - margin
        yield slice(start, end), slice(done - start, until - start)
        done = until


def read_biases(model: PinnedModel) -> dict[str, float]:
    if not model.has(CALIBRATION):
        return {}
    try:
        given = json.loads(model.read(CALIBRATION))["operating_points"]["default"]["biases"]
        biases = {step: float(given[f"transition_bias_{step}"]) for step in STEPS}
        if all(map(math.isfinite, biases.values())):
            return biases
    except (LookupError, TypeError, ValueError):
        pass
    raise TaggerError(
        f"{CALIBRATION} lacks six numbers in operating_points.default.biases: mend or remove it"
    )


class Tagger:
    def __init__(
        self, model: PinnedModel, chosen: Mapping[str, str], window: int | None = None, iob1: bool = False
    ) -> None:
        try:
            config = json.loads(model.read(CONFIG))
            names = config["id2label"]
            labels = [parse_label(names[str(number)]) for number in range(len(names))]
            positions = int(config.get("max_position_embeddings", 512))
        except (LookupError, TypeError, ValueError):
            raise TaggerError(
                f"{CONFIG} has no id2label that counts from 0: use a token classifier"
            ) from None
        if BACKGROUND not in labels:
            raise TaggerError(f"{CONFIG} has no label O: name the labels in id2label as O, B-PER, I-PER")
        # A power of two, since RoBERTa and its kin state two positions more than they can read.
        most = 1 << max(positions.bit_length() - 1, 0)
        self.window = min(most, USUAL_WINDOW) if window is None else window
        if not LEAST_WINDOW <= self.window <= most:
            raise TaggerError(f"--window must be from {LEAST_WINDOW} to {most} for this model")
        self.model = model
        self.iob1 = iob1
        self.classes = classes_of(labels, chosen)
        self.decoder = Decoder(labels, read_biases(model), iob1)

    def identity(self) -> Iterator[tuple[str, str]]:
        yield "repository", self.model.lock.repository
        yield "revision", self.model.lock.revision
        yield "digest", f"sha256:{self.model.lock.digest}"
        for category, kind in self.classes.items():
            yield "category", f"{category}={kind}"
        yield "decoder", f"{DECODER_VERSION} window={self.window}" + " iob1" * self.iob1

    @cached_property
    def tokenizer(self) -> Tokenizer:
        data = self.model.read(TOKENIZER)
        try:
            tokenizer: Tokenizer = Tokenizer.from_buffer(data)
        except ValueError as error:
            raise TaggerError(f"cannot load {TOKENIZER}; save it again: {one_line(error)}") from None
        # The file may ask for either; and "[SEP]" in a text is text.
        tokenizer.no_truncation()
        tokenizer.no_padding()
        tokenizer.encode_special_tokens = True
        return tokenizer

    def tag(self, text: str, classify: Classify) -> list[Span]:
        """Each window runs alone, unpadded: in a batch, its neighbours could change the rounding."""
        encoding = self.tokenizer.encode(text)
        own = [token for token, sequence in enumerate(encoding.sequence_ids) if sequence is not None]
        if not own:
            return []
        framed, start, end = encoding.ids, own[0], own[-1] + 1
        opening, ids, closing = framed[:start], framed[start:end], framed[end:]
        offsets = encoding.offsets[start:end]
        parts = []
        for read, labelled in windows(len(ids), self.window - len(opening + closing), self.window // 8):
            tokens = opening + ids[read] + closing
            logits = classify(tokens)
            if logits.shape != (len(tokens), len(self.decoder.labels)):
                raise TaggerError(f"the graph does not score each token for the labels in {CONFIG}")
            # NaN would decode as background, and pass for a clean text.
            if not np.isfinite(logits).all():
                raise TaggerError("the model's scores are not finite: use a graph with float32 activations")
            parts.append(logits[len(opening) :][labelled])
        found = (
            Span(offsets[first][0], offsets[last][1], self.classes[category])
            for first, last, category in self.decoder.spans(np.concatenate(parts))
            if self.classes[category] != KEEP
        )
        return list(in_bytes(text, whole_words(text, found)))
