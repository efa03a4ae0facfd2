"""A model's labels, and the classes of redactfs that their categories become."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from .errors import TaggerError

KEEP = "keep"
# Dates are kept, since only dates of birth are hidden; so are places that are less than an address.
USUAL = {
    "PERSON": "private_person per name firstname givenname middlename lastname surname",
    "EMAIL": "private_email email_address",
    "PHONE": "private_phone phone_number telephonenum",
    "ADDRESS": "private_address street_address street buildingnum",
    "CARD": "credit_card credit_card_number",
    "ACCOUNT_NUM": "account_number iban",
    "GOV_ID": "ssn socialnum taxnum idcardnum passportnum driverlicensenum",
    "DATE_OF_BIRTH": "dob",
    "IP_ADDRESS": "ip ipv4 ipv6 mac_address",
    "USERNAME": "",
    "SECRET": "password api_key",
    "URL": "private_url",
    KEEP: "private_date date time loc location gpe city state country org organization company misc url",
}
CLASSES = [name for name in USUAL if name != KEEP]
PREFIXED = re.compile(r"([BIESLU])[-_](.+)")
BILOU = {"L": "E", "U": "S"}


class Label(NamedTuple):
    boundary: str
    category: str


BACKGROUND = Label("O", "")


def parse_label(name: str) -> Label:
    if prefixed := PREFIXED.fullmatch(name):
        return Label(BILOU.get(prefixed[1], prefixed[1]), prefixed[2])
    return BACKGROUND if name == "O" else Label("I", name)


def folded(category: str) -> str:
    return re.sub(r"[-_ ]", "", category).casefold()


def classes_of(labels: Iterable[Label], chosen: Mapping[str, str]) -> dict[str, str]:
    """Each category's class, or KEEP. None is kept or hidden on a guess."""
    categories = sorted({label.category for label in labels if label != BACKGROUND})
    if strangers := [name for name in chosen if folded(name) not in map(folded, categories)]:
        raise TaggerError(f"the model has no category {strangers[0]}; it has {', '.join(categories)}")
    # KEEP comes last, so a plain "url", which is any link, is kept.
    table = {folded(name): to for to, names in USUAL.items() for name in [to, *names.split()]}
    table |= {folded(name): to for name, to in chosen.items()}
    if unknown := [name for name in categories if folded(name) not in table]:
        raise TaggerError(
            f"use --map CATEGORY=CLASS or --keep CATEGORY for each unknown category: {', '.join(unknown)}"
        )
    classes = {name: table[folded(name)] for name in categories}
    if set(classes.values()) <= {KEEP}:
        raise TaggerError("every category is kept, so nothing would be hidden: use --map CATEGORY=CLASS")
    return classes
