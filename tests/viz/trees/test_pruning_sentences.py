"""Each claim about a pruning, against plain sums over small tables that are full of ties."""

import math
import random
import re
from collections import Counter
from fractions import Fraction
from statistics import NormalDist

import pytest

from tests.boards import board_of, said, scene_of

NUMBER = r"(\d+(?:\.\d+)?)"


class Case:
    """A random table and its grown tree. The splits are taken as given, and nothing else."""

    def __init__(self, seed, **query):
        rng = random.Random(seed)
        self.labels = rng.choice(["pq", "pqr"])
        answers = [*self.labels, *rng.choices(self.labels, k=rng.randrange(8, 16))]
        self.algorithm = rng.choice(["id3", "c45", "cart"])
        values = "uv" if self.algorithm == "cart" else "uvw"  # No branch is ever in doubt.
        self.rows = [
            (rng.choice(values), rng.randrange(3) + 0.5, rng.randrange(4) + 0.5, y) for y in answers
        ]
        dear = rng.choice([[1], [1, 2, 3]])
        self.costs = {(i, j): rng.choice(dear) * (i != j) for i in self.labels for j in self.labels}
        if len(dear) > 1:
            query["costs"] = ",".join(map(str, self.costs.values()))
        content = "\n".join(",".join(map(str, row)) for row in ["abcy", *self.rows]).encode()
        scene = scene_of("tree", content, algorithm=self.algorithm, features="a,b,c", **query)
        self.tree, self.board = scene.run.grown, board_of(scene)
        self.below = {node.index: list(node.children) for node in self.tree.nodes}

    def frames(self):
        """Each decision's node and all its words. The result has no node."""
        for frame in self.board["run"]["frames"][len(self.tree.nodes) :]:
            lines = frame["panels"]["working"]["lines"]
            prose = [line for line in lines if isinstance(self.board["templates"][line[0]], str)]
            yield frame["panels"]["tree"]["active"], said(self.board, *frame["sentence"], *prose)

    def branches(self, node, rows):
        tests = {"<=": float.__le__, ">": float.__gt__, "==": str.__eq__, "in": lambda x, s: x in s}
        column = self.tree.nodes[node].split.feature if self.below[node] else None
        return [
            (child, [row for row in rows if tests[op](row[column], value)])
            for child, (op, value) in zip(
                self.below[node], self.tree.conditions(node), strict=False
            )
        ]

    def reached(self, rows, node=0):
        found = {node: rows}
        for child, its_rows in self.branches(node, rows):
            found |= self.reached(its_rows, child)
        return found

    def leaves(self, rows, node=0):
        return {n: each for n, each in self.reached(rows, node).items() if not self.below[n]}

    def cost(self, rows, answer):
        return sum(self.costs[row[-1], answer] for row in rows)

    def answer(self, rows):
        return min(self.labels, key=lambda label: self.cost(rows, label))

    def check_result(self, text, root=0):
        before, after = self.tree.n_leaves, len(self.leaves([], root))
        sizes = f"Of {before} leaves, {after} " if after < before else "Nothing was pruned"
        assert sizes in text

    def check_siblings(self, node, rows, text):
        """The remark must be true of the leaves as they are now, with these training rows."""
        if found := re.search(r"These sibling leaves all predict (\w)", text):
            for child, its_rows in self.branches(node, rows):
                assert (self.below[child], self.answer(its_rows or rows)) == ([], found[1]), text


def numbers(pattern, text):
    found = re.search(pattern.replace("#", NUMBER), text)
    assert found, text
    return [float(each) for each in found.groups()]


def about(*values):
    return pytest.approx(list(map(float, values)), abs=6e-4, rel=6e-4)


def test_reduced_error_pruning_says_what_the_validation_rows_say():
    met = Counter()
    for seed in range(24):
        ties = ["cut", "keep"][seed % 2]
        case = Case(seed, pruning="reduced-error", validation_rows="7-10", ties=ties)
        held, grown_on = case.rows[6:10], case.reached(case.rows[:6] + case.rows[10:])
        answers = {}
        for node in case.tree.nodes:
            rows = grown_on[node.index]
            answers[node.index] = case.answer(rows) if rows else answers[node.parent]
        *decisions, (_, result) = case.frames()
        for node, text in decisions:
            rows = case.reached(held)[node]
            kept = sum(case.cost(each, answers[n]) for n, each in case.leaves(rows, node).items())
            cut = case.cost(rows, answers[node])
            assert numbers(r"reach this node: #", text) == [len(rows)]
            assert re.findall(r"\d+ \((\w)\)", text) == [row[-1] for row in rows]
            if rows:
                assert numbers("# with the split, # with a leaf", text) == [kept, cut]
            claims = {
                "No validation row reaches": not rows,
                "The leaf does better": cut < kept,
                "The subtree does better": kept < cut,
                "On a tie the smaller tree wins": kept == cut and ties == "cut",
                "Cutting would not help": kept == cut and ties == "keep",
            }
            assert {words: words in text for words in claims} == claims, (seed, text)
            met.update(words for words in claims if claims[words])
            case.check_siblings(node, grown_on[node], text)
            if "the subtree is cut" in text:
                case.below[node] = []
        case.check_result(result)
        right = sum(row[-1] == answers[n] for n, rows in case.leaves(held).items() for row in rows)
        assert numbers(r"validation rows, the accuracy goes from [\d.]+ to #", result) == [
            right / 4
        ]
    assert len(met) == 5


def added_errors(n, e):
    """Weka's `Stats.addErrs`, for whole numbers and a confidence of 0.25."""
    if e == 0:
        return n * (1 - 0.25 ** (1 / n))
    if e == n:
        return 0
    z, f = NormalDist().inv_cdf(0.75), (e + 0.5) / n
    root = math.sqrt(f / n - f * f / n + z * z / (4 * n * n))
    return n * (f + z * z / (2 * n) + z * root) / (1 + z * z / n) - e


def expected(case, *leaves):
    total = 0
    for rows in filter(None, leaves):
        answer = case.answer(rows)
        price = sum(case.costs[label, answer] for label in case.labels) / (len(case.labels) - 1)
        wrong = sum(row[-1] != answer for row in rows)
        total += case.cost(rows, answer) + price * added_errors(len(rows), wrong)
    return total


def test_error_based_pruning_says_what_its_estimates_say():
    met = Counter()
    for seed in range(30):
        case, root = Case(seed, pruning="error-based"), 0
        *decisions, (_, result) = case.frames()
        for node, text in decisions:
            rows = case.reached(case.rows, root)[node]
            largest, _ = max(reversed(case.branches(node, rows)), key=lambda each: len(each[1]))
            kept, raised = (expected(case, *case.leaves(rows, n).values()) for n in (node, largest))
            leaf = expected(case, rows)
            outcome = re.search(r"is (cut|kept|raised)\b", text)[1]
            other = raised if outcome == "raised" else leaf
            assert numbers(r"expect: # with the split .*?, \w+ # with", text) == about(kept, other)
            if leaf <= min(kept, raised) + 0.1:
                assert outcome == "cut", (seed, text)
            else:
                assert outcome == ("raised" if raised <= kept + 0.1 else "kept"), (seed, text)
            assert kept < leaf or ", below " not in text, (seed, text)
            met[outcome] += 1
            case.check_siblings(node, rows, text)
            if outcome == "cut":
                case.below[node] = []
            if outcome == "raised":
                root = largest if node == root else root
                for children in case.below.values():
                    children[:] = [largest if child == node else child for child in children]
        case.check_result(result, root)
    assert len(met) == 3


def test_the_weakest_link_is_the_weakest():
    met = Counter()
    for seed in range(15):
        cp = [None, 0, 0.25][seed % 3]
        case = Case(seed, pruning="cost-complexity", **({} if cp is None else {"cp": cp}))
        risk = {
            n: case.cost(rows, case.answer(rows)) for n, rows in case.reached(case.rows).items()
        }
        *decisions, (_, result) = case.frames()
        cuts, sizes = [], {0: case.tree.n_leaves}
        for node, text in decisions:
            under = {n: case.leaves([], n) for n in case.reached([]) if case.below[n]}
            saves = {
                n: Fraction(risk[n] - sum(map(risk.get, leaves)), len(leaves) - 1)
                for n, leaves in under.items()
            }
            assert saves[node] == min(saves.values()), (seed, text)
            assert numbers("saves α = #", text) == about(saves[node])
            case.check_siblings(node, case.reached(case.rows)[node], text)
            case.below[node] = []
            cuts.append((saves[node], text))
            sizes[saves[node]] = len(case.leaves([]))
        for alpha, text in cuts:
            tied = [other for other, _ in cuts].count(alpha)
            assert (f"{tied} links tie" in text) if tied > 1 else "links tie" not in text
            met["tie"] += tied > 1
        left = numbers("leaves, # (?:is|are) left", result) if "left" in result else None
        left = left[0] if left else case.tree.n_leaves
        if cp is None:
            assert left in sizes.values(), (seed, result)
        else:
            assert left == min(n for alpha, n in sizes.items() if alpha <= cp * risk[0]), seed
            assert (errors := numbers("has the error #, and the best has #", result))[0] >= errors[
                1
            ]
    assert met["tie"]
