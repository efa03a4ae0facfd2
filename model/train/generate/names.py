"""Given names and surnames as they occur in the text of each language."""

from pathlib import Path
from random import Random

from train.generate.spelling import cyrillic
from train.lists import grouped, rows

# For each language: the locales of its long lists, and the countries of its lists of frequent names.
_SOURCES = {
    "en": ("en en_AU en_IN en_ZA", "US GB CA AU IE NZ"),
    "da": ("da", "DK"),
    "de": ("de de_CH", "DE AT CH"),
    "es": ("es es_MX", "ES MX AR CL CO PE"),
    "fi": ("fi", "FI"),
    "fr": ("fr fr_BE fr_CH", "FR"),
    "hr": ("hr sr_RS_latin", "HR BA"),
    "it": ("it", "IT"),
    "ja": ("ja", "JP"),
    "nl": ("nl nl_BE af_ZA", "NL BE"),
    "no": ("nb_NO", "NO"),
    "pl": ("pl", "PL"),
    "pt": ("pt_BR pt_PT", "PT BR"),
    "ru": ("ru", "RU"),
    "sk": ("sk cs_CZ", "SK CZ"),
    "sv": ("sv", "SE"),
    "uk": ("uk", "UA"),
    "zh": ("zh_CN zh_TW", "CN TW"),
}
# Locales with a script of their own, whose names also turn up in the text of any language.
SCRIPTS = ("ar", "el", "fa", "he", "hy", "ka_GE", "ko", "th")
_CYRILLIC_LANGUAGES = ("ru", "uk")
# The characters with which these languages spell foreign names.
_SOUND_CHARACTERS = {
    "zh": "阿埃艾爱安奥巴贝本比彼波伯布查达戴丹德迪蒂多厄恩尔法菲费弗夫福盖格哈海汉赫亨华霍基吉加杰卡凯康"
    "科克肯库拉莱兰朗劳勒雷里利莉林琳卢鲁伦罗洛马玛迈麦曼梅蒙米密姆莫穆纳娜南内尼妮诺欧帕佩皮普奇齐乔"
    "切琼瑞萨塞桑瑟森沙什施史斯丝松苏索塔泰坦汤特提托瓦威韦维温沃乌西希谢辛休雅亚扬耶伊因尤约泽詹兹",
    "ja": "アイウエオカキクケコサシスセソタチテトナニネノハヘホマミムメモラリルレロワガグゴジダデドバビブベ",
}
_FREQUENT_IN_CENSUS = 1200
_SHARE_FREQUENT = 0.4
_SHARE_FOREIGN = 0.22
# Real text is full of names that no list has, so the model must not learn that a name is a listed word.
_SHARE_INVENTED = 0.14


def _is_latin(name: str) -> bool:
    return max(name) < "\u1f00" and name[0] < "\u0250"


class _Stock:
    """Either the given names or the surnames of every language."""

    def __init__(self, lists: Path, kind: str) -> None:
        by_locale = grouped(lists, f"{kind}_by_locale", "locale")
        by_country = grouped(lists, f"{kind}_top_by_country", "country")
        romanised = grouped(lists, f"{kind}_top_by_country", "country", "romanised")
        census = sorted(rows(lists, f"{kind}_us_census1990"), key=lambda row: -float(row["percent"]))
        american = [row["name"] for row in census]
        american = [f"Mc{name[2:].title()}" if name.startswith("Mc") else name for name in american]

        # Drawing a locale first keeps the long lists from crowding out the short ones.
        worldwide = [name for names in romanised.values() for name in names]
        latin = ([name for name in names if _is_latin(name)] for names in by_locale.values())
        self._foreign = [names for names in latin if names]
        self._foreign += [worldwide, american[:_FREQUENT_IN_CENSUS], american] * (len(self._foreign) // 4 + 1)

        self._scripted = {locale: by_locale[locale] or american for locale in SCRIPTS}
        self._frequent: dict[str, list[str]] = {}
        self._rare: dict[str, list[str]] = {}
        for language, (locales, countries) in _SOURCES.items():
            rare = [name for locale in locales.split() for name in by_locale[locale]]
            frequent = [name for country in countries.split() for name in by_country[country]]
            if language == "en":
                rare += american
                frequent += american[:_FREQUENT_IN_CENSUS]
            latin_script = language not in (*_CYRILLIC_LANGUAGES, *_SOUND_CHARACTERS)
            frequent = [name for name in frequent if _is_latin(name) == latin_script]
            self._rare[language] = rare or frequent or american
            self._frequent[language] = frequent or self._rare[language]

    def foreign(self, rng: Random, language: str) -> str:
        if language in _SOUND_CHARACTERS:
            return "".join(rng.choices(_SOUND_CHARACTERS[language], k=rng.randint(2, 4)))
        name = rng.choice(rng.choice(self._foreign))
        return cyrillic(name) if language in _CYRILLIC_LANGUAGES else name

    def scripted(self, rng: Random, locale: str) -> str:
        name, other = rng.choices(self._scripted[locale], k=2)
        invented = len(name) > 1 and rng.random() < 2 * _SHARE_INVENTED
        return name[: len(name) // 2] + other[len(other) // 2 :] if invented else name

    def native(self, rng: Random, language: str) -> str:
        draw = rng.random()
        if draw < _SHARE_FREQUENT:
            return rng.choice(self._frequent[language])
        name = rng.choice(self._rare[language])
        if draw < _SHARE_FREQUENT + _SHARE_INVENTED:
            other = rng.choice(self._rare[language])
            return name[: len(name) // 2] + other[len(other) // 2 :]
        return name

    def any(self, rng: Random, language: str) -> str:
        if language not in _SOURCES:
            return self.foreign(rng, language)
        # Half a foreign name beside half a Chinese or Japanese one would be no name at all.
        if language not in _SOUND_CHARACTERS and rng.random() < _SHARE_FOREIGN:
            return self.foreign(rng, language)
        return self.native(rng, language)


class Names:
    """Draws names: mostly of the language and always in its script; frequent, rare and invented."""

    def __init__(self, lists: Path) -> None:
        self._given = _Stock(lists, "given_names")
        self._surnames = _Stock(lists, "surnames")

    def given(self, rng: Random, language: str) -> str:
        return self._given.any(rng, language)

    def surname(self, rng: Random, language: str) -> str:
        return self._surnames.any(rng, language)

    def scripted(self, rng: Random, language: str) -> str:
        """A whole name in the language's own script, or in any of SCRIPTS."""
        locale = language if language in SCRIPTS else rng.choice(SCRIPTS)
        given, surname = self._given.scripted(rng, locale), self._surnames.scripted(rng, locale)
        return surname + given if locale == "ko" else f"{given} {surname}"

    def foreign_given(self, rng: Random, language: str) -> str:
        return self._given.foreign(rng, language)

    def foreign_surname(self, rng: Random, language: str) -> str:
        return self._surnames.foreign(rng, language)
