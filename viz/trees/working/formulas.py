"""The arithmetic behind one feature's score at one node."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from algorithms.trees import Candidate, Node, Summary

from ...core.language import _
from ...core.numbers import amount, fixed, short
from ...core.templates import Each, Formula, Phrase, Templates
from ..criteria import BITS, SHARE, Criterion
from ..names import Names
from ..notation import Precision
from .sentences import gaps, remarks

MOST_BRANCHES_WORKED = 12
LONGEST_SUBSCRIPT = 18

ALL, KNOWN, BRANCH = "D", r"\tilde{D}", "D_{@branch}"
LOGARITHMS = {"2": r"\log_2", "e": r"\,\ln\,", "10": r"\,\log_{10}\,"}

MEAN = Formula(r"\bar{y}", r"= \frac{1}{N} \textstyle\sum y", (r"= \frac{#total}{#N}",), "= #value")
SAMPLE_VARIANCE = Formula(
    "s^2",
    r"= \frac{1}{N - 1} \textstyle\sum (y - \bar{y})^2",
    (r"= \frac{#squares}{#N - 1}", "= #value"),
)
VARIATION = Formula(
    r"\mathrm{CV}", r"= \frac{\mathrm{SD}}{|\bar{y}|}", (r"= \frac{#spread}{#mean}",), "= #value"
)
PENALISED = Formula(
    r"\mathrm{Gain}'",
    r"= \mathrm{Gain} - \frac{\log_2 c}{N}",
    (r"= #gain - \frac{\log_2 #cuts}{#N}",),
    "= #value",
)
SPLIT_INFORMATION = Formula(
    r"\mathrm{SplitInfo}",
    r"= -\textstyle\sum \frac{N_i}{N} \log_2 \frac{N_i}{N}",
    (BITS, "= #value"),
)


@cache
def _in_base(formula: Formula, log: str) -> Formula:
    def written(latex: str) -> str:
        return latex.replace(r"\log_2", LOGARITHMS[log])

    numbers = (
        written(piece) if isinstance(piece, str) else replace(piece, term=written(piece.term))
        for piece in formula.numbers
    )
    return replace(formula, symbols=written(formula.symbols), numbers=tuple(numbers))


@cache
def _impurity(criterion: Criterion, rows: str) -> Formula:
    """The symbols are given once, for the node; its branches show only the numbers."""
    head, symbols = rf"\mathrm{{{criterion.symbol}}}({rows})", criterion.in_symbols
    return Formula(head, "" if rows == BRANCH else symbols, (criterion.in_numbers, "= #value"))


def _decrease(criterion: Criterion) -> str:
    if criterion.decrease_symbol:
        return rf"\mathrm{{{criterion.decrease_symbol}}}"
    return rf"\Delta\mathrm{{{criterion.symbol}}}"


@cache
def _gain(criterion: Criterion, rows: str) -> Formula:
    name, head = rf"\mathrm{{{criterion.symbol}}}", _decrease(criterion)
    symbols = rf"= {name}({rows}) - \textstyle\sum \frac{{N_i}}{{N}} {name}(D_i)"
    terms = Each("terms", rf"{SHARE} \cdot #value", first="-", between="-")
    head += "" if rows == ALL else f"({rows})"
    return Formula(head, symbols, ("= #before", terms), "= #value")


@cache
def _scaled_gain(criterion: Criterion) -> Formula:
    head = _decrease(criterion)
    return Formula(head, rf"= \rho \cdot {head}({KNOWN})", (rf"= {SHARE} \cdot #gain",), "= #value")


@cache
def _outcome(criterion: Criterion, form: str, has_gaps: bool) -> Formula:
    """The impurity after a split, or its total. With gaps, it is what the gain leaves."""
    name = rf"\mathrm{{{criterion.symbol}}}"
    left, terms = f"{name}(D) - {_decrease(criterion)}", "#before - #gain"
    if form == "after":
        head = name + r"_{\mathrm{after}}"
        symbols, term = rf"\frac{{N_i}}{{N}} {name}(D_i)", rf"{SHARE} \cdot #value"
    else:
        head = rf"\mathrm{{{criterion.total_symbol or 'Total'}}}"
        symbols, term = {
            "Err": (r"\max \, n_{ik}", "#most"),
            "Var": (r"(y - \bar{y}_i)^2", "#squares"),
        }.get(criterion.symbol, (rf"N_i \, {name}(D_i)", r"#n \cdot #value"))
        if criterion.symbol == "Err":
            left, terms = f"1 - {name}(D) + {_decrease(criterion)}", "1 - #before + #gain"
        left, terms = rf"N \, ({left})", rf"#N \cdot ({terms})"
    if has_gaps:
        return Formula(head, f"= {left}", (f"= {terms}",), "= #value")
    return Formula(head, rf"= \textstyle\sum {symbols}", (Each("terms", term),), "= #value")


@cache
def _ratio(criterion: Criterion, penalised: bool) -> Formula:
    gain = PENALISED.head if penalised else _decrease(criterion)
    symbols = rf"= \frac{{{gain}}}{{\mathrm{{SplitInfo}}}}"
    return Formula(r"\mathrm{GainRatio}", symbols, (r"= \frac{#gain}{#information}",), "= #value")


@dataclass(frozen=True)
class NodeWorking:
    """Lines of working for one node. Every number in them was recorded by the grower."""

    say: Templates
    names: Names
    node: Node
    printed: Precision

    def of_node(self) -> list[Phrase]:
        """For a node where no feature was scored."""
        summary = self.node.summary
        if not summary.weight:
            return []
        lines = self._impurity(summary, ALL)
        if self.node.counts:
            classes = zip(self.names.tree.classes or (), self.node.counts, strict=True)
            counts = ", ".join(f"{amount(count)} × {label}" for label, count in classes if count)
            lines.insert(0, self.say(_("The rows here: {counts}"), counts=counts))
        if summary.mean is not None and summary.unit == 1:
            total = short(summary.mean * summary.weight)
            size, mean = amount(summary.weight), self.names.mean(summary.mean)
            lines.insert(0, self.say(MEAN, total=total, N=size, value=mean))
        return lines

    def variation(self) -> list[Phrase]:
        """Where a least coefficient of variation may stop the node."""
        summary = self.node.summary
        if not (self.names.tree.limits.min_variation and summary.mean and summary.variance):
            return []
        spread, mean = short(summary.variance**0.5 * summary.unit), short(abs(summary.mean))
        value = f"{fixed(100 * min(summary.variation, 1e300), 1)}%"
        return [self.say(VARIATION, spread=spread, mean=mean, value=value)]

    def content(self, candidate: Candidate) -> dict[str, Any]:
        """All that the working panel shows of one feature."""
        say, names, node = self.say, self.names, self.node
        lines = [*remarks(say, node, candidate, self.printed), *self.of_candidate(candidate)]
        if candidate.split and candidate.split == node.split:
            lines += gaps(say, names, node, candidate)
        split = names.question(candidate.feature, candidate.split)
        return {"heading": say(_("Working for {split}"), split=split), "lines": lines}

    def of_candidate(self, candidate: Candidate) -> list[Phrase]:
        if candidate.split is None or candidate.known is None:
            return self._impurity(self.node.summary, ALL)
        say, printed, criterion = self.say, self.printed, self.names.scoring.criterion
        rows = KNOWN if candidate.missing_weight else ALL
        known, everyone = amount(candidate.known.weight), amount(self.node.summary.weight)
        labels = self.names.branches(candidate.split)
        pairs = zip(labels, candidate.branches, strict=True)
        branches = [(label, each) for label, each in pairs if each.weight]

        lines = self._impurity(candidate.known, rows)
        for label, branch in branches[:MOST_BRANCHES_WORKED]:
            too_long = len(label) > LONGEST_SUBSCRIPT
            subscript = label[: LONGEST_SUBSCRIPT - 1] + "…" if too_long else label
            lines += self._impurity(branch, BRANCH, branch=subscript)
        terms = _abridged([self._term(each, known) for _label, each in branches])
        form, has_gaps = self.names.scoring.form, bool(candidate.missing_weight)
        before, gain = printed(candidate.known.impurity), printed(candidate.known_gain)
        if form == "decrease" or has_gaps:
            lines.append(say(_gain(criterion, rows), before=before, terms=terms, value=gain))
        if has_gaps:
            text = _(
                "D̃ holds the rows where this feature is known: a share ρ = {known}/{all} of the "
                "node."
            )
            lines.insert(0, say(text, known=known, all=everyone))
            scaled = printed(candidate.gain)
            lines.append(say(_scaled_gain(criterion), n=known, N=everyone, gain=gain, value=scaled))
        if form != "decrease":
            given = {"before": printed(self.node.summary.impurity), "gain": printed(candidate.gain)}
            formula, value = _outcome(criterion, form, has_gaps), printed.of_gain(candidate.gain)
            lines.append(say(formula, terms=terms, N=everyone, value=value, **given))
            if has_gaps:
                lines[1:1] = self._impurity(self.node.summary, ALL)[:1]
            else:
                text = _("Books that compare the {measure} get {gain} here.")
                lines.append(say(text.replace("{measure}", _(criterion.decrease)), gain=gain))
        elif criterion.after_note:
            lines.append(say(_(criterion.after_note), after=printed(candidate.impurity_after)))
        return lines + (self._ratio(candidate) if self.names.tree.rules.ratio else [])

    def _term(self, branch: Summary, known: str) -> dict[str, str]:
        term = {"n": amount(branch.weight), "N": known, "value": self.printed(branch.impurity)}
        return term | self._parts(branch) if self.names.scoring.form == "total" else term

    def _parts(self, summary: Summary) -> dict[str, str]:
        """The rows of the commonest class, or the sum of the squared deviations."""
        if summary.counts is not None:
            return {"most": amount(max(summary.counts))}
        return {"squares": self.printed.number(summary.variance * summary.weight)}

    def _with_log(self, formula: Formula, **values: Any) -> Phrase:
        return self.say(_in_base(formula, self.names.notation.log), **values)

    def _ratio(self, candidate: Candidate) -> list[Phrase]:
        say, printed, everyone = self.say, self.printed, amount(self.node.summary.weight)
        net, ratio = printed(candidate.net_gain), printed.score(candidate)
        information = printed.information(candidate.split_information)
        sizes = [*(branch.weight for branch in candidate.branches), candidate.missing_weight]
        formula = _ratio(self.names.scoring.criterion, bool(candidate.penalty))
        lines = [
            self._with_log(SPLIT_INFORMATION, terms=_shares(sizes, everyone), value=information),
            say(formula, gain=net, information=information, value=ratio),
        ]
        if candidate.penalty:
            gain, cuts = printed(candidate.gain), str(candidate.cuts)
            lines.insert(0, self._with_log(PENALISED, gain=gain, cuts=cuts, N=everyone, value=net))
            text = _(
                "c counts the thresholds tried. J48 moves the best one down to a value that occurs "
                "in the table."
            )
            lines.append(say(text))
        return lines

    def _impurity(self, summary: Summary, rows: str, **values: str) -> list[Phrase]:
        formula, size = _impurity(self.names.scoring.criterion, rows), amount(summary.weight)
        value = self.printed(summary.impurity)
        if summary.counts is not None and isinstance(formula.numbers[0], Each):
            terms = _shares(summary.counts, size)
            return [self._with_log(formula, terms=terms, value=value, **values)]
        values |= {**self._parts(summary), "N": size}
        if summary.counts is not None:
            return [self.say(formula, value=value, **values)]
        if rows == BRANCH:
            formula = replace(formula, numbers=(*formula.numbers, r"\quad (\bar{y} = #mean)"))
            mean = self.names.mean(summary.mean or 0.0)
            return [self.say(formula, value=value, mean=mean, **values)]
        lines = [self.say(formula, value=value, **values)]
        if summary.sample_variance is not None and self.names.scoring.name == "variance":
            value = self.printed(summary.sample_variance)
            lines.append(self.say(SAMPLE_VARIANCE, value=value, **values))
            lines.append(self.say(_("Some books use s², with N − 1. The tree grows on Var.")))
        if summary.unit != 1:
            text = _("These values are too extreme to square, so y is counted in units of {unit}.")
            lines.append(self.say(text, unit=short(summary.unit)))
        return lines


def _shares(weights: Sequence[float], total: str) -> list[Any]:
    return _abridged([{"n": amount(weight), "N": total} for weight in weights if weight])


def _abridged(terms: list[Any]) -> list[Any]:
    most = MOST_BRANCHES_WORKED
    return terms if len(terms) <= most else [*terms[: most - 2], None, terms[-1]]
