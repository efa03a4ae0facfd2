"""Trains the model, writes its file, and compares float with integer accuracy."""

import argparse
import logging
from pathlib import Path

import torch

from train import datasets, evaluate, export, golden, prior
from train.document import ENTITY
from train.features import Featuriser
from train.fit import Recipe, fit
from train.integers import Model
from train.lexicon import Lexicon
from train.mix import Mix
from train.network import Network

# In nats. A missed name costs more than a false one. The rules find most of the other classes, where
# the model's guesses would cost a log its ids.
LEANINGS = {"PERSON": 0.6, ENTITY: -0.3, "ADDRESS": 0.3} | dict.fromkeys(
    ("PHONE", "CARD", "ACCOUNT_NUM", "GOV_ID", "USERNAME", "SECRET", "URL"), -1.0
)


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m train", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="folder with train/, dev/ and lists/")
    parser.add_argument("--vectors", type=Path, required=True, help="folder that holds the spaCy packages")
    parser.add_argument("--corpus", type=Path, required=True, help="folder that train.corpus wrote")
    parser.add_argument("--work", type=Path, required=True, help="folder for the lexicon and the checkpoint")
    parser.add_argument("--output", type=Path, required=True, help="model file to write")
    parser.add_argument("--golden", type=Path, help="file of reference logits to bring up to date")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=Recipe.rounds)
    options = parser.parse_args()
    for folder in (options.data / "train", options.corpus):
        if not any(folder.glob("*.jsonl")):
            parser.error(f"no .jsonl file in {folder}")
    return options


def _report(dev: Path, network: Network, model: Model, featuriser: Featuriser) -> None:
    print(f"{'set':24}{'float':>7}{'int8':>7}")
    labellers = evaluate.float_labeller(network), evaluate.integer_labeller(model)
    for path in sorted(dev.glob("*.jsonl")):
        documents = datasets.read_set(path)
        if not documents[0].records:  # the log sets are the rules' work
            prepared = evaluate.prepare(documents, featuriser)
            floats, integers = (evaluate.score(prepared, labeller) for labeller in labellers)
            for name, value in floats.items():
                title = path.stem if name == "F1" else f"  {name} recall"
                print(f"{title:24}{value:7.3f}{integers[name]:7.3f}")


def main() -> None:
    options = _options()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    torch.set_num_threads(1)  # sums come in one order, so a seed gives one model
    torch.set_flush_denormal(True)
    options.work.mkdir(parents=True, exist_ok=True)

    lexicon_path = options.work / "lexicon.npz"
    if not lexicon_path.exists():
        torch.manual_seed(0)
        prior.build(options.vectors, options.data / "lists").save(lexicon_path)
    lexicon = Lexicon.load(lexicon_path)
    featuriser = Featuriser(lexicon.table)

    recipe = Recipe(rounds=options.rounds)
    torch.manual_seed(options.seed)
    network = Network(lexicon, recipe.hidden, list(recipe.attends))
    mix = Mix(options.data, options.corpus, featuriser)
    fit(network, mix.draw, recipe, options.seed, options.work / "checkpoint.pt")
    network.lean(LEANINGS)

    model = export.quantise(network, lexicon)
    options.output.write_bytes(model.to_bytes())
    if options.golden:
        golden.refresh(options.golden, model)
    _report(options.data / "dev", network, model, featuriser)


if __name__ == "__main__":
    main()
