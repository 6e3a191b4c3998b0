"""Parsing HTML, for the editions that are made from the built pages."""

from pathlib import Path

from bs4 import BeautifulSoup, Tag


def read_page(path: Path) -> BeautifulSoup:
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def as_tag(html: str) -> Tag:
    """The first element of this HTML."""
    return BeautifulSoup(html, "html.parser").select("*", limit=1)[0]
