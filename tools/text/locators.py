"""Numbers that say where or when, and so are no results. They need no comment."""

import re

from tools.conventions import BOX, references

ROOMS = "rooms?|hall|raum|hörsaal|seminarraum|gebäude"
PLACES = (
    f"{ROOMS}|"
    r"pages?|pp?\.|slides?|sections?|sec\.|figures?|figs?\.|tables?|lectures?|sheets?|weeks?"
    r"|chapter|ch\.|theorem|thm\.|lemma|proposition|corollary|definition|remark|example|exercise"
    r"|problem|algorithm|equation|eq\.|part|volume|vol\.|edition|no\.|version|python|isbn"
    r"|seiten?|s\.|folien?|hs|abschnitte?|kapitel|kap\.|abbildung|abb\.|tabelle"
    r"|vorlesung|\w*blatt|woche|satz|korollar|bemerkung|beispiel|aufgaben?|übung|algorithmus"
    r"|gleichung|gl\.|teil|band|auflage|nr\.|\w*semester|ws|ss|wise|sose"
)
MONTHS = (
    "January|February|March|April|May|June|July|August|September|October|November|December"
    "|Januar|Februar|März|Mai|Juni|Juli|Oktober|Dezember"
    r"|(?:Jan|Feb|Mar|Mär|Apr|Jun|Jul|Aug|Sept?|O[ck]t|Nov|De[cz])(?:\.(?= \d))?"
)
_NUMBER = r"\(?\d+(?:[./]\d+)*[a-z]?\)?"
_SPACE = r"(?:[ ~\u00a0]|&nbsp;)"
_YEAR = r"(?!1900|2000)(?:19\d\d|20[0-3]\d)"  # a round number is seldom a year
# Nor is one before a plural, perhaps after an adjective: "1995 support vectors".
_COUNTED = r" (?:[a-z]+ )?[a-z]{2,}[^\Waius]s\b| (?:Punkte|Schritte|Beispiele|Merkmale|Zeilen)"

LOCATOR = re.compile(
    "|".join(
        [
            # p. 305, Folie 13, pages 3–5. But "a table 2.5 times as large" names no table.
            rf"(?<![\w.])(?<!\ba )(?<!per )(?<!each )(?i:{PLACES}){_SPACE}?{_NUMBER}"
            rf"(?:(?:[-–]|--){_NUMBER})?(?![\d,]*\d| times| ?%)",
            rf"\b(?i:{ROOMS}){_SPACE}[A-Z]{{1,3}}{_SPACE}?{_NUMBER}",  # hall H 3
            rf"§+{_SPACE}?[\d.]+",  # §2.1
            r"\b(?:[01]?\d|2[0-4]):[0-5]\d\b",  # 10:15
            r"\b\d\d?(?:\.\d\d)?(?:[-–]\d\d?)? (?:Uhr|o'clock|[ap]\.m\.|pm)(?!\w)",  # 9 Uhr
            r"\b\d\d?\.\d\d?\.(?:\d{4}|\d\d?)\b",  # 31.01.2024
            r"\b\d{4}-\d\d-\d\d\b",  # 2024-01-31
            r"\b\d\d?/\d\d?/\d{4}\b",  # 1/31/2024
            rf"\b\d\d?\.? (?:{MONTHS})\b(?: \d{{4}})?",  # 3 May 2024
            rf"\b(?:{MONTHS}) (?:\d\d?, )?\d{{1,4}}\b",  # May 3, 2024
            rf"(?<![\d.,]){_YEAR}(?:[/–](?:\d\d){{1,2}})?(?!\d|[.,]\d|{_COUNTED})",  # 2024/25
            r"(?:\(|, )(?:1[89]|20)\d\d[a-z]?(?=[);]|, [§A-Z])",  # the year of a work
            r"(?<= )\[\d+\]",  # a citation
            r"★.. · [\d.]+ points?",  # in an exercise's header
            r"\([\d.,]+ (?:points?|Punkte?)(?: each| for [^)]*)?\)",  # (4 points)
            r"^(?:[> ]*|#+ )\d+[.)] |^#+ [\d.]+ ",  # the numbers of lists and titles
            r"\([0-9A-Z]+\.\d+[a-z]?\)",  # of equations
        ]
    ),
    re.MULTILINE,
)


def spans(markdown: str) -> list[tuple[int, int]]:
    """Where the text holds such numbers, the book's own references among them."""
    # A reference may run across links, so their markup is blanked. All else keeps its place.
    unlinked = re.sub(r"\]\([^)]*\)", lambda link: " " * len(link[0]), markdown).replace("[", " ")
    found = [match.span() for pattern in (BOX, LOCATOR) for match in pattern.finditer(markdown)]
    return found + [(one.start, one.end) for one in references(markdown) + references(unlinked)]
