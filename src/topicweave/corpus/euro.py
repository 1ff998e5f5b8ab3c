"""The EURO conference's programmes. Only papers, sessions, streams and keywords are used."""

import re
from pathlib import Path

import edn_format
import pandas as pd
import simplemma
from edn_format import Keyword
from scipy import sparse

from topicweave.corpus.corpus import Corpus
from topicweave.corpus.english import count_english
from topicweave.corpus.sources import fetch_all

_FILES = {2012: "euro25.edn", 2013: "euro26.edn"}
_AREAS = Path(__file__).with_name("euro2012-areas.model-labelled.tsv")
# An export is one map. Its last entry, the people, is cut off unparsed.
_PEOPLE = ", :users {"


def programme_table(folder: Path, year: int) -> pd.DataFrame:
    """One row an abstract, all text: id, title, abstract, keywords, area, stream, session.

    Streams and sessions are the committee's. Areas are model-labelled and exist for 2012 only,
    where the streams without one (keynotes and prizes) are dropped. Sessions are given by
    number, because their titles may name people.
    """
    (path,) = fetch_all(_FILES[year], folder)
    export = edn_format.loads(path.read_text(encoding="utf-8").partition(_PEOPLE)[0] + "}")
    papers, sessions, streams, keywords = (
        {
            number: {key.name: value for key, value in entry.items()}
            for number, entry in export[Keyword(part)].items()
        }
        for part in ("papers", "sessions", "streams", "keywords")
    )
    areas = pd.read_csv(_AREAS, sep="\t", index_col="stream_id")["area"].dropna()
    rows = []
    for number, paper in sorted(papers.items()):
        stream = sessions[paper["session"]]["stream"]
        if year == 2012 and stream not in areas:
            continue
        chosen = (paper.get(f"keyword{n}") for n in (1, 2, 3))
        rows.append(
            {
                "id": str(number),
                "title": paper["title"],
                "abstract": paper.get("abstract") or "",
                "keywords": "; ".join(keywords[k]["name"] for k in chosen if k in keywords),
                "area": areas[stream] if year == 2012 else "",
                "stream": streams[stream]["name"].strip(),
                "session": str(paper["session"]),
            }
        )
    return pd.DataFrame(rows)


def conference(folder: Path, min_documents: int, levels: list[str]) -> Corpus:
    """EURO 2012's titles and abstracts, lemmatised, labelled by `levels` of the programme."""
    table = programme_table(folder, 2012)
    texts = (
        " ".join(simplemma.lemmatize(word, "en") for word in re.findall("[a-z]{3,}", text.lower()))
        for text in table["title"] + " " + table["abstract"]
    )
    counts, vocabulary = count_english(texts, min_documents)
    no_links = sparse.csr_array((len(table), len(table)), dtype="f4")
    return Corpus(
        list(table["id"]), counts, no_links, vocabulary, table[list(levels)].to_numpy(str)
    )
