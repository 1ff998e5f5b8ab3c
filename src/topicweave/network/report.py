"""The report: one HTML page with no script, whose size does not grow with the documents."""

from collections.abc import Sequence

import jinja2

from topicweave.network.summary import Topic

MAX_GRID = 50  # topics; beyond that a grid cannot be read, and each topic's own list must do


def render(name: str, facts: Sequence[str], topics: Sequence[Topic]) -> str:
    """The page about the file `name`."""
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("topicweave.network", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"percent": _percent, "thousands": "{:,}".format}

    def most_cited(topic: Topic) -> list[tuple[Topic, float]]:
        best = (-topic.cites).argsort(kind="stable")[:4]
        return [(topics[k], topic.cites[k] / topic.cites.sum()) for k in best if topic.cites[k]]

    return templates.get_template("report.html").render(
        name=name,
        facts=facts,
        topics=topics,
        linked=any(topic.cites.any() for topic in topics),
        grid=len(topics) <= MAX_GRID,
        most_cited=most_cited,
    )


def _percent(share: float) -> str:
    return "<1%" if 0 < share < 0.01 else f"{share:.0%}"
