"""The corpus readers, on real git repositories, and the filters after them."""

import json
import subprocess
import tempfile
import unittest
from collections.abc import Iterable
from pathlib import Path

from train.corpus import readers
from train.corpus.doubts import doubts
from train.corpus.heldout import HeldOut
from train.corpus.lines import PERSON, Line, Piece, join, without_titles
from train.corpus.masks import unmask
from train.corpus.name_lists import NameLists
from train.corpus.prose import label_sentence
from train.corpus.repositories import Repository
from train.document import ENTITY, UNKNOWN, Span


def marked(lines: Iterable[Line]) -> list[tuple[str, str]]:
    return [(text[start:end], label) for text, spans in lines for start, end, label in spans]


class InFolder(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, files: dict[str, str]) -> None:
        for name, text in files.items():
            (self.folder / name).write_bytes(text.encode())


class ReaderTest(InFolder):
    def read(self, reader: readers.Reader, files: dict[str, str]) -> list[Line]:
        self.write(files)
        git = ["git", "-C", str(self.folder), "-c", "user.name=t", "-c", "user.email=t@example.org"]
        for command in ("init -q", "add .", "commit -qm files"):
            subprocess.run([*git, *command.split()], check=True)
        return list(reader(Repository(self.folder / ".git", "HEAD"), next(iter(files))))

    def test_columns_restore_spacing_and_part_neighbouring_names(self) -> None:
        rows = "-DOCSTART- O\n\nAda B-PER\nLund I-PER\nBo B-PER\n( O\nOslo B-LOC\n) O\n. O\n\nHi O\n"
        lines = self.read(readers.columns, {"a.txt": rows.replace("\n", "\r\n")})
        self.assertEqual([line.text for line in lines], ["Ada Lund Bo (Oslo).", "Hi"])
        self.assertEqual(marked(lines), [("Ada Lund", PERSON), ("Bo", PERSON), ("Oslo", ENTITY)])

    def test_tweets_lose_links_and_leave_handles_unjudged(self) -> None:
        lines = self.read(readers.tweebank, {"a.bio": "@USER1\tO\nhi\tO\nsam\tB-PER\nURL7\tO\n"})
        self.assertEqual(lines[0].text, "@USER1 hi sam")
        self.assertEqual(marked(lines), [("@USER1", UNKNOWN), ("sam", PERSON)])

    def test_weibo_labels_names_but_not_nouns_for_people(self) -> None:
        rows = "李0\tB-PER.NAM\n明1\tI-PER.NAM\n和0\tO\n妈0\tB-PER.NOM\n"
        self.assertEqual(self.read(readers.weibo, {"a": rows}), [Line("李明和妈", [Span(0, 2, PERSON)])])

    def test_treebank_keeps_the_written_spacing(self) -> None:
        blank = "\t_" * 7
        rows = f"# text = Åse!\n1\tÅse{blank}\tSpaceAfter=No|name=B-PER\n2\t!{blank}\tname=O\n"
        self.assertEqual(self.read(readers.treebank, {"a": rows}), [Line("Åse!", [Span(0, 3, PERSON)])])

    def test_brat_keeps_the_outermost_label(self) -> None:
        labels = "T1\tPerson 4 8\tHugo\nT2\tLocation 0 8\true Hugo\nT3\tPerson 9 12\tZoé\n"
        lines = self.read(readers.brat, {"a.ann": labels, "a.txt": "rue Hugo\nZoé rit"})
        self.assertEqual(marked(lines), [("rue Hugo", ENTITY), ("Zoé", PERSON)])

    def test_fact_ru_eval_joins_the_parts_of_a_name(self) -> None:
        files = {"a.spans": "1 job 0 4\n2 name 5 4\n3 surname 10 5\n", "a.txt": "врач\r\nИван Орлов"}
        self.assertEqual(marked(self.read(readers.fact_ru_eval, files)), [("Иван Орлов", PERSON)])


class HeldOutTest(InFolder):
    def test_finds_lines_and_long_runs_however_they_are_typed(self) -> None:
        text = "Thanks, Ada!\nOne two three four five six seven eight nine."
        self.write({"set.jsonl": json.dumps({"text": text}) + "\n", "a.log": "disk full\r\n"})
        held_out = HeldOut([self.folder])
        for line in ("thanks , ADA", "So: two three four five six seven eight nine ten", "Disk full."):
            self.assertTrue(held_out.overlaps(line), line)
        for line in ("Thanks, Bo!", "One two three four five six seven", ""):
            self.assertFalse(held_out.overlaps(line), line)

    def test_refuses_a_folder_without_text(self) -> None:
        with self.assertRaisesRegex(ValueError, "no text"):
            HeldOut([self.folder])


class LabelTest(InFolder):
    def test_titles_go_and_spans_follow_their_lines(self) -> None:
        line = without_titles(Line("Dr. Lund", [Span(0, 8, PERSON)]))
        self.assertEqual(marked([join([line, line])]), [("Lund", PERSON)] * 2)

    def test_doubtful_and_unread_words_are_unknown(self) -> None:
        pieces = [Piece(0, 1, 0.9, 0), Piece(3, 7, 0.9, 0), Piece(8, 11, 0, 0), Piece(12, 15, 0.5, 0.5)]
        line = label_sentence("A. Lund met Rio, later", pieces)
        self.assertEqual(marked([line]), [("A. Lund", PERSON), ("Rio", UNKNOWN), ("later", UNKNOWN)])

    def test_doubts_take_addresses_but_not_times(self) -> None:
        text = "2022:10:00:00 fe80::1 10.0.0.1 user=ada|gid=2"
        found = {text[start:end] for start, end, _ in doubts(text)}
        self.assertEqual(found, {"fe80::1", "10.0.0.1", "ada"})

    def test_masks_become_names_and_move_later_spans(self) -> None:
        self.write({"given_names_a.tsv": "name\tpercent\nAda\t1", "surnames_a.tsv": "name\tpercent\nAda\t1"})
        masked = [Line("Ask [NAME] at Acme", [Span(14, 18, ENTITY)]), Line("Oh my [NAME]", [])]
        name, company = marked(unmask(masked, NameLists(self.folder)))
        self.assertIn(name, [("Ada", PERSON), ("Ada Ada", PERSON)])
        self.assertEqual(company, ("Acme", ENTITY))
