"""Builds the lexicon from pretrained vectors and the name lists."""

import logging
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
import wordfreq
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, normalize

from train import lexicon, vectors
from train.lists import rows_of_all
from train.pieces import digest, fold, kinds_of

BUCKETS = 160_000
DIMENSIONS = 96
PROBE_WORDS = 60_000
CLUSTERED_WORDS = 160_000
# Of these languages only the frequent words are known, which keeps them from looking like rare names.
COUNTED_LANGUAGES = "ar bg bn cs el fa fi he hi hu id ja ko ro sk ta tr uk vi"
COUNTED_WORDS = 12_000
LOWER, TITLE = 0, 1
_ONE_WORD = re.compile("[1-35]+|6{1,4}")


@dataclass
class Language:
    """The usable words of one package."""

    words: Tensor  # numbers of the folded words
    cases: Tensor
    frequency: Tensor
    trust: Tensor  # the frequency, less for a borrowed vector
    rows: Tensor
    table: Tensor  # in the common space
    likeness: Tensor  # of each row to a name and to a place


def _listed(lists: Path, kind: str) -> set[str]:
    rows = rows_of_all(lists, kind)
    names = {fold(row[column]) for row in rows for column in ("name", "romanised") if row.get(column)}
    return {name for name in names if _ONE_WORD.fullmatch(kinds_of(name))}


def _probe(table: Tensor, rows: Tensor, listed: Tensor) -> Tensor:
    """How like the listed words each row is. The lists are partial, so the best rows count as 1."""
    samples, targets = table[rows], listed.float()
    linear = torch.nn.Linear(table.shape[1], targets.shape[1])
    optimiser = torch.optim.LBFGS(linear.parameters(), max_iter=40, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        value = binary_cross_entropy_with_logits(linear(8 * samples), targets)
        value = value + 2e-4 * linear.weight.square().sum()
        torch.autograd.backward(value)
        return value

    optimiser.step(loss)  # type: ignore[no-untyped-call]
    likeness: Tensor = linear(8 * table).sigmoid().detach()
    return (likeness / likeness[rows].quantile(0.95, dim=0).clamp(min=0.05)).clamp(max=1)


def _languages(folder: Path, number: dict[str, int], names: set[str], places: set[str]) -> list[Language]:
    """Read every package, and add its words to `number`."""
    english = vectors.read(folder, next(iter(vectors.PACKAGES)))
    basis = torch.linalg.svd(english.table[:100_000], full_matrices=False).Vh[:DIMENSIONS].T
    languages: list[Language] = []
    for package, share in vectors.PACKAGES.items():
        logging.info("reading %s", package)
        source = vectors.read(folder, package) if languages else english
        usable = [rank for rank, word in enumerate(source.words) if _ONE_WORD.fullmatch(kinds_of(word))]
        folded = [fold(source.words[rank]) for rank in usable]
        ranks = torch.tensor(usable)
        titled = torch.tensor([source.words[rank][0].isupper() for rank in usable])
        rows = source.rows[ranks]
        caseless = package in vectors.UNCASED or package.startswith("zh")
        proper = torch.nonzero(titled | caseless).flatten()[: PROBE_WORDS * (1 + caseless)]
        listed = torch.tensor([(folded[i] in names, folded[i] in places) for i in proper.tolist()])
        likeness = _probe(source.table, rows[proper], listed)
        if package in vectors.UNCASED:
            titled = likeness[rows].amax(1) > 0.5
        frequency = share / (ranks + 10)
        languages.append(
            Language(
                words=torch.tensor([number.setdefault(word, len(number)) for word in folded]),
                cases=titled.long(),
                frequency=frequency,
                trust=frequency * torch.where(ranks < len(source.table), 1.0, 0.3),
                rows=rows,
                table=source.table @ (vectors.align(source, english) @ basis if languages else basis),
                likeness=likeness,
            )
        )
    return languages


def _counted(number: dict[str, int]) -> Tensor:
    """The frequency of each word in COUNTED_LANGUAGES, whose words are added to `number`."""
    counts = [
        (number.setdefault(fold(word), len(number)), 0.4 / (rank + 10))
        for language in COUNTED_LANGUAGES.split()
        for rank, word in enumerate(wordfreq.top_n_list(language, COUNTED_WORDS))
        if _ONE_WORD.fullmatch(kinds_of(word))
    ]
    words, frequencies = map(torch.tensor, zip(*counts, strict=True))
    return torch.zeros(len(number)).index_add(0, words, frequencies)


def _nearest(points: Tensor, centres: Tensor) -> Tensor:
    offset = -0.5 * centres.square().sum(1)
    return torch.cat([torch.addmm(offset, part, centres.T).argmax(1) for part in points.split(2048)])


def _centres(points: Tensor, count: int) -> Tensor:
    """k-means, with row 0 kept for 'none'."""
    centres = points[torch.randperm(len(points))[: count - 1]]
    for _ in range(10):
        centres = centres.index_reduce(0, _nearest(points, centres), points, "mean", include_self=False)
    return torch.cat([torch.zeros(1, points.shape[1]), centres])


def _places_in_table(digests: list[int], usefulness: Tensor) -> tuple[Tensor, Tensor]:
    """The words that get an entry, and where."""
    buckets = np.array([lexicon.bucket_of(word_digest, BUCKETS) for word_digest in digests])
    order = np.lexsort((-usefulness.numpy(), buckets))
    depth = np.arange(len(order)) - np.searchsorted(buckets[order], buckets[order])
    fits = depth < lexicon.BUCKET_ENTRIES
    return torch.from_numpy(order[fits]), torch.from_numpy(
        (buckets[order] * lexicon.BUCKET_ENTRIES + depth)[fits]
    )


def _levels(values: Tensor, edges: list[float]) -> Tensor:
    return torch.bucketize(values.contiguous(), torch.tensor(edges))


def build(vector_folder: Path, lists: Path) -> lexicon.Lexicon:
    given, surnames = _listed(lists, "given_names"), _listed(lists, "surnames")
    number = {name: index for index, name in enumerate(sorted(given | surnames))}
    languages = _languages(vector_folder, number, given | surnames, _listed(lists, "cities"))
    counted = _counted(number)
    listed = torch.tensor([(word in given) + 2 * (word in surnames) for word in number])

    frequency, trust = torch.zeros(2, len(number), 2)
    likeness = torch.zeros(len(number), 2, 2)
    for language in languages:
        place = (language.words, language.cases)
        frequency.index_put_(place, language.frequency, accumulate=True)
        trust.index_put_(place, language.trust, accumulate=True)
        likeness.index_put_(
            place, language.likeness[language.rows] * language.trust[:, None], accumulate=True
        )
    likeness /= trust[..., None].clamp(min=1e-12)
    likeness = torch.where(trust[:, TITLE, None] > 0, likeness[:, TITLE], likeness[:, LOWER])

    digests = [digest(word) for word in number]
    usefulness = frequency[:, LOWER] + frequency[:, TITLE] * (1.5 + 2 * likeness[:, 0]) + 1e-5 * (listed > 0)
    kept, places = _places_in_table(digests, usefulness + counted)
    logging.info("keeping %d of %d words", len(kept), len(number))

    # The extra last row takes the words that were not kept.
    kept_index = torch.full((len(number),), len(kept)).index_put((kept,), torch.arange(len(kept)))
    meaning = torch.zeros(2 * len(kept) + 2, DIMENSIONS)
    for language in languages:
        weighted = language.table[language.rows] * language.trust[:, None]
        meaning.index_add_(0, 2 * kept_index[language.words] + language.cases, weighted)
    frequency, likeness = frequency[kept], likeness[kept]
    known = frequency.flatten() > 0
    meaning = normalize(meaning[:-2][known])
    frequent = frequency.flatten()[known].topk(CLUSTERED_WORDS).indices

    clusters, details = torch.zeros(2, 2 * len(kept), dtype=torch.long)
    cluster_centres = _centres(meaning[frequent], 1 << lexicon.FIELD_BITS["title_cluster"])
    clusters[known] = 1 + _nearest(meaning, cluster_centres[1:])
    meaning -= cluster_centres[clusters[known]]
    detail_centres = _centres(meaning[frequent], 1 << lexicon.FIELD_BITS["title_detail"])
    details[known] = 1 + _nearest(meaning, detail_centres[1:])

    total = frequency.sum(1)
    fields = {
        "title_cluster": clusters[TITLE::2],
        "title_detail": details[TITLE::2],
        "lower_cluster": clusters[LOWER::2],
        "lower_detail": details[LOWER::2],
        "like_name": (16 * likeness[:, 0]).long().clamp(max=15),
        "like_place": _levels(likeness[:, 1], [0.15, 0.4, 0.8]),
        "title_share": _levels(
            frequency[:, TITLE] / total.clamp(min=1e-12), [0.01, 0.15, 0.35, 0.6, 0.8, 0.93, 0.99]
        ),
        "frequency": _levels(total.maximum(counted[kept]), [1e-9, 1e-5, 3e-5, 1e-4, 4e-4, 2e-3, 1e-2]),
        "listed": listed[kept],
    }
    table = np.zeros(BUCKETS * lexicon.BUCKET_ENTRIES, np.uint64)
    kept_digests = np.array(digests, np.uint64)[kept.numpy()]
    table[places.numpy()] = lexicon.pack(
        kept_digests, {name: field.numpy() for name, field in fields.items()}
    )
    return lexicon.Lexicon(table.reshape(BUCKETS, -1), cluster_centres.numpy(), detail_centres.numpy())
