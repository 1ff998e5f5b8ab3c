"""The public document networks, each read from verified files in `folder`."""

import html
import json
import re
import zipfile
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree

from topicweave.corpus.corpus import Corpus, link_matrix
from topicweave.corpus.english import count_english
from topicweave.corpus.linqs import parse_linqs
from topicweave.corpus.sources import fetch_all, paper_files

_HANDLE = re.compile(r"@(\w+)")
_URL = re.compile(r"https?://\S+")


def citations(folder: Path, name: str) -> Corpus:
    """Cora or Citeseer (Sen et al. 2008)."""
    (path,) = fetch_all(f"{name}.zip", folder)
    with zipfile.ZipFile(path) as archive:
        content, cites = (archive.read(f"{name}/{name}.{part}") for part in ("content", "cites"))
    return parse_linqs(content.decode(), cites.decode(), name)


def web_pages(folder: Path, name: str) -> Corpus:
    """WebKB's Cornell or Texas, whose links join unlike pages."""
    content, cites = (path.read_text(encoding="utf-8") for path in fetch_all(f"{name}.", folder))
    return parse_linqs(content, cites, name)


def arnetminer(folder: Path) -> Corpus:
    """A sample of AMiner's DBLP V12 (Tang et al. 2008), a stand-in for the paper's part of V1."""
    texts, pairs = arnetminer_texts(folder)
    counts, vocabulary = count_english(texts.values(), min_documents=3)
    return Corpus(list(texts), counts, link_matrix(list(texts), pairs), vocabulary)


def arnetminer_texts(folder: Path) -> tuple[dict[str, str], list[tuple[str, str]]]:
    """Each paper's title and abstract under its id, and every (citing, cited) pair of ids."""
    (path,) = fetch_all("aminer", folder)
    papers = {
        (paper := ElementTree.fromstring(xml)).attrib["id"]: paper for xml in paper_files(path)
    }
    texts = {
        n: f"{p.findtext('title', '')} {p.findtext('abstract', '')}" for n, p in papers.items()
    }
    return texts, [(n, ref.text or "") for n, p in papers.items() for ref in p.iter("reference")]


def twitter(folder: Path) -> Corpus:
    """US Congress accounts in October 2020, linked by mentions; a stand-in for the paper's."""
    tweets = defaultdict(list)
    for day in fetch_all("congresstweets/2020", folder):
        for tweet in json.loads(day.read_bytes()):
            tweets[tweet["screen_name"].lower()].append(tweet["text"])
    own_text = {
        name: " ".join(text.split(" QT @")[0] for text in texts if not text.startswith("RT @"))
        for name, texts in sorted(tweets.items())
        if len(texts) >= 20
    }
    pairs = (
        (name, mentioned)
        for name, text in own_text.items()
        for mentioned in _HANDLE.findall(text.lower())
        if mentioned != name
    )
    texts = (_HANDLE.sub(" ", _URL.sub(" ", html.unescape(text))) for text in own_text.values())
    counts, vocabulary = count_english(texts, min_documents=15)
    return Corpus(list(own_text), counts, link_matrix(list(own_text), pairs), vocabulary)
