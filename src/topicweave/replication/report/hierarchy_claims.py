"""The hierarchy paper's claims, each under our reading of Eq. 7 and as it is printed."""

from collections.abc import Callable, Iterator

from topicweave.replication.report import paper
from topicweave.replication.report.hierarchy_figures import READINGS, grid, selected, streams
from topicweave.replication.report.tidy import Measurements, by_seed, pick
from topicweave.replication.report.verdicts import Check, Claim, better, judge, within

_NEAR = 0.01  # a perplexity within this share of the selected pair's counts as a tie


def claims(m: Measurements) -> Iterator[Claim]:
    """In the order of the paper's section 4."""

    def both(claim: str, checks: Callable[[str], Iterator[Check]]) -> Claim:
        return judge("Hierarchy", claim, m["matching"]["data"].iloc[0], *map(checks, READINGS))

    def operating_point(variant: str) -> Iterator[Check]:
        for metric, least in [("na", paper.MIN_NA), ("ns", paper.MIN_NS)]:
            yield within(metric, by_seed(m["matching"], variant=variant, metric=metric), least)

    def selection(variant: str) -> Iterator[Check]:
        yield from operating_point(variant)
        if pair := selected(grid(m["lambdas"], variant)):
            rows = pick(m["lambdas"], variant=variant, metric="perplexity")
            theirs, ours = (by_seed(rows, lambda1=a, lambda2=b) for a, b in (paper.LAMBDAS, pair))
            label = f"perplexity over that of the selected ({pair[0]:g}, {pair[1]:g})"
            yield within(label, theirs / ours, high=1 + _NEAR)

    def areas(names: list[str], **limit: float) -> Callable[[str], Iterator[Check]]:
        def checks(variant: str) -> Iterator[Check]:
            table = streams(m["matching"], variant)
            overall = by_seed(m["matching"], variant=variant, metric="ns")
            for area in names:
                sums = pick(table, area=area).groupby("seed")[["matched", "stream_size"]].sum()
                rates = sums["matched"] / sums["stream_size"]
                yield within(f"{area} minus ns", rates - overall, **limit)

        return checks

    def faster(variant: str) -> Iterator[Check]:
        stochastic = "stochastic" if variant == "default" else f"{variant}_stochastic"
        times = (by_seed(m["solvers"], variant=v, metric="seconds") for v in (stochastic, variant))
        check = better("", "seconds", *times)
        # Timings do not repeat, so they stay out of the table of claims.
        found = {1: "faster", 0: "no clear difference", -1: "slower"}[check.outcome]
        yield check._replace(text=f"{found} than exact EM; see Solvers")

    yield both(
        "At λ=(0.15, 0.2), na > 0.8 (model-labelled areas) and ns > 0.5, in-sample", operating_point
    )
    yield both(
        f"The paper's rule selects λ=(0.15, 0.2), to within {_NEAR:.0%} of perplexity", selection
    )
    yield both(
        "Continuous optimisation, control theory and revenue management match well "
        "(model-labelled areas)",
        areas(paper.WELL_MATCHED, low=0),
    )
    yield both(
        "Metaheuristics and OR in health match badly (model-labelled areas)",
        areas(paper.BADLY_MATCHED, high=0),
    )
    yield both("Stochastic EM is faster than exact EM", faster)
