"""Faults that the user can mend."""


class TaggerError(Exception):
    """Its message names the cause and what to do, and never holds text that was to be tagged."""


def one_line(error: BaseException) -> str:
    return " ".join(str(error).split())
