"""The protocol of redactfs-tagger(5)."""

import os
import re
import sys
from collections.abc import Callable
from typing import BinaryIO

from .errors import TaggerError, one_line
from .machine import this_machine
from .runtime import CPU, Session, describe, offered, provider_named
from .tagger import Tagger

LINE_BYTES = 1024
BATCH_TEXTS = 256
BATCH_BYTES = 256 << 10
OUT_OF_MEMORY = re.compile("out of memory|failed to allocate|bad_alloc|alloc_failed", re.IGNORECASE)


class Server:
    def __init__(self, requests: BinaryIO, answers: BinaryIO, threads: int) -> None:
        self.requests = requests
        self.answers = answers
        self.threads = threads
        self.provider = CPU
        self.session: Session | None = None

    def say(self, *lines: str) -> None:
        for line in lines:
            fitting = " ".join(line.split()).encode(errors="replace")[: LINE_BYTES - 1]
            self.answers.write(fitting.decode(errors="ignore").encode() + b"\n")
        self.answers.flush()

    def run(self, make_tagger: Callable[[], Tagger]) -> int:
        self.say("redactfs-tagger 1")
        try:
            tagger, machine = make_tagger(), this_machine()
        except (TaggerError, OSError) as error:
            self.say(f"error {one_line(error)}")
            return 1
        self.say(*(f"identity {key} {value}" for key, value in tagger.identity()))
        self.say(*(f"provider {each.name} {describe(each, machine)}" for each in offered()), "ready")
        while line := self.requests.readline(LINE_BYTES):
            if use := re.fullmatch(rb"use ([a-z0-9-]+)\n", line):
                self.use(tagger, use[1].decode())
            elif (texts := self.read_texts(line)) and self.session:
                self.tag(tagger, self.session, texts)
            else:
                self.say("error internal")
                return 1
        return 0

    def use(self, tagger: Tagger, name: str) -> None:
        self.session = None  # Two copies of the model may not fit.
        try:
            self.provider = provider_named(name)
            self.session = Session(tagger, self.provider, self.threads)
            self.say("ok")
        except (TaggerError, OSError) as error:
            self.say(f"error {one_line(error)}")

    def read_texts(self, line: bytes) -> list[bytes] | None:
        count = re.fullmatch(rb"tag (\d+)\n", line)
        if not count or int(count[1]) > BATCH_TEXTS:
            return None
        texts, room = [], BATCH_BYTES
        for _ in range(int(count[1])):
            size = re.fullmatch(rb"(\d+)\n", self.requests.readline(LINE_BYTES))
            if not size or int(size[1]) > room:
                return None
            room -= int(size[1])
            texts.append(self.requests.read(int(size[1])))
            if self.requests.read(1) != b"\n":
                return None
        return texts

    def tag(self, tagger: Tagger, session: Session, texts: list[bytes]) -> None:
        try:
            found = [tagger.tag(text.decode(), session.classify) for text in texts]
        except Exception as error:
            # Its message may quote the text, so only its kind is told.
            if isinstance(error, MemoryError) or OUT_OF_MEMORY.search(str(error)):
                self.say("error memory")
            else:
                self.say("error internal" if self.provider == CPU else "error device")
            return
        lines = (
            f"span {n} {start} {end} {kind}" for n, spans in enumerate(found) for start, end, kind in spans
        )
        self.say(*lines, f"done {len(texts)}")


def serve(make_tagger: Callable[[], Tagger], threads: int) -> int:
    # Libraries print on standard output, which must carry nothing but answers.
    with open(os.dup(sys.stdout.fileno()), "wb") as answers:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        return Server(sys.stdin.buffer, answers, threads).run(make_tagger)
