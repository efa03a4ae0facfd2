"""The command line. Each command imports what it needs: `plan` must work where ONNX Runtime does not."""

import argparse
import importlib.metadata
import importlib.util
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from .errors import TaggerError, one_line
from .labels import CLASSES, KEEP
from .lock import DEFAULT, Lock
from .machine import build_for, this_machine
from .store import PinnedModel, home_of, pin

if TYPE_CHECKING:
    from .tagger import Tagger

PROGRAM = "redactfs-onnx"


def complain(message: str) -> int:
    print(f"{PROGRAM}: {message}", file=sys.stderr)
    return 1


def make_tagger(flags: argparse.Namespace) -> "Tagger":
    from .tagger import Tagger

    return Tagger(PinnedModel(flags.model, flags.lock), dict(flags.chosen), flags.window, flags.iob1)


def run_serve(flags: argparse.Namespace) -> int:
    if sys.stdin.isatty():
        return complain(f"give this command to redactfs, as in: redactfs redact --tagger {PROGRAM} FILE")
    from .server import serve

    return serve(lambda: make_tagger(flags), flags.threads)


def run_check(flags: argparse.Namespace) -> int:
    from .runtime import Session, describe, offered, provider_named

    tagger, machine, status = make_tagger(flags), this_machine(), 0
    for key, value in tagger.identity():
        print(f"{key:11}{value}", flush=True)
    for provider in [provider_named(flags.provider)] if flags.provider else offered():
        try:
            session = Session(tagger, provider, flags.threads)
        except TaggerError as error:
            status = complain(one_line(error))
            continue
        ran = f"ran {session.nodes[provider.runtime_name]} of {session.nodes.total()} nodes"
        found = ", ".join(span.kind for span in session.sample_spans) or "nothing"
        print(f"{provider.name:11}{ran} and found {found} in a sample ({describe(provider, machine)})")
        del session
    suited = build_for(machine).provider
    if suited not in [provider.name for provider in offered()]:
        print(f"This machine could use {suited}; run: {PROGRAM} plan")
    return status


def run_plan(_: argparse.Namespace) -> int:
    build = build_for(this_machine())
    installed = sorted(set(importlib.metadata.packages_distributions().get("onnxruntime", [])))
    versions = ", ".join(f"{name} {importlib.metadata.version(name)}" for name in installed)
    print(f"build      {build.requirement}\nprovider   {build.provider}\nreason     {build.reason}")
    print(f"installed  {versions or 'none'}")
    if installed == [build.requirement]:
        return 0
    # The builds share their files, so two at once break each other.
    if importlib.util.find_spec("pip"):
        remove, add = ([sys.executable, "-m", "pip", *verb] for verb in (["uninstall", "-y"], ["install"]))
    else:
        remove, add = (["uv", "pip", verb, "--python", sys.executable] for verb in ("uninstall", "install"))
    print("\nTo install that build and test it:")
    for command in [[*remove, *installed]] * bool(installed) + [
        [*add, build.requirement],
        [PROGRAM, "check"],
    ]:
        print(f"  {shlex.join(command)}")
    return 0


def show_pins(lock: Lock, folder: Path) -> int:
    for name, digest in sorted(lock.sha256.items()):
        print(f"{digest}  {folder / name}")
    return 0


def run_download(flags: argparse.Namespace) -> int:
    from .hub import download

    return show_pins(download(flags.repository, flags.revision, flags.onnx), home_of(flags.repository))


def run_pin(flags: argparse.Namespace) -> int:
    return show_pins(pin(flags.folder, flags.onnx, flags.lock), flags.folder)


def path(text: str) -> Path:
    """No shell comes between redactfs and its tagger."""
    return Path(text).expanduser()


def count(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= 1 << 20:
        raise argparse.ArgumentTypeError(f"{text} is not a number from 1 to {1 << 20}")
    return int(text)


def mapped(text: str) -> list[tuple[str, str]]:
    pairs = [pair.rpartition("=") for pair in text.split(",")]
    if not all(category and kind.strip().upper() in CLASSES for category, _, kind in pairs):
        raise argparse.ArgumentTypeError(f"write CATEGORY=CLASS, with one of {', '.join(CLASSES)}")
    return [(category, kind.strip().upper()) for category, _, kind in pairs]


def kept(text: str) -> list[tuple[str, str]]:
    return [(category, KEEP) for category in text.split(",")]


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(PROGRAM, description=f"A tagger for redactfs; see {PROGRAM}(1).")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    serve, check, plan, download, pin = parsers = [
        commands.add_parser(name, help=purpose, description=purpose)
        for name, purpose in [
            ("serve", "answer redactfs on standard input and output (the default)"),
            ("check", "prove that the model runs on each provider"),
            ("plan", "name the build of ONNX Runtime that suits this machine"),
            ("download", "fetch a model from the hub and pin its digests"),
            ("pin", "pin the digests of a model in a folder"),
        ]
    ]
    for each, run in zip(parsers, (run_serve, run_check, run_plan, run_download, run_pin), strict=True):
        each.set_defaults(run=run, chosen=[])
    for flag in (serve.add_argument, check.add_argument):
        flag("--model", default=DEFAULT.repository, help="a repository or a folder (default: %(default)s)")
        flag(
            "--map", dest="chosen", action="extend", type=mapped, metavar="CATEGORY=CLASS", help="hide it so"
        )
        flag("--keep", dest="chosen", action="extend", type=kept, metavar="CATEGORY", help="do not hide it")
        flag("--iob1", action="store_true", help="the model starts spans with I")
        flag("--window", type=count, metavar="N", help="tokens read at once (default: up to 1024)")
        flag("--threads", type=count, default=0, metavar="N", help="on the CPU (default: one a core)")
    check.add_argument("--provider", metavar="NAME", help="test only this one")
    download.add_argument("repository", nargs="?", default=DEFAULT.repository, help="default: %(default)s")
    download.add_argument("--revision", help="a branch, tag or commit, in place of the pinned one")
    pin.add_argument("folder", type=path)
    for each in (download, pin):
        each.add_argument("--onnx", metavar="FILE", help="the graph's path within the model")
    for each in (serve, check, pin):
        each.add_argument("--lock", type=path, metavar="FILE", help="the pins, if not in the model's folder")
    return parser


def main() -> int:
    words = sys.argv[1:]
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "serve")
    flags = make_parser().parse_args(words)
    try:
        return int(flags.run(flags))
    except (TaggerError, OSError) as error:
        return complain(one_line(error))
    except ImportError as error:
        return complain(f"{one_line(error)}; install {PROGRAM} again, or run: {PROGRAM} plan")
    except KeyboardInterrupt:
        return 130
