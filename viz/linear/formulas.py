"""Each learning rule in the course's notation. `columns.py` supplies the values."""

from typing import NamedTuple

from ..core.templates import Each, Formula
from .notation import Notation
from .settings import MOST_ROWS_BY_HAND, LinearSettings

W, X, OUTPUT = r"\mathbf{w}", r"\mathbf{x}", r"\hat{y}"
DELTA = rf"\Delta {W}"
BIASES = {"w0": "w_0", "b": "b", "theta": r"\theta"}
SUM = r"\textstyle\sum"
KERNELS = {
    "linear": rf"= {X}_j \cdot {X}_i",
    "poly": rf"= (1 + {X}_j \cdot {X}_i)^{{#degree}}",
    "rbf": rf"= \exp(- #gamma \, \| {X}_j - {X}_i \|^2)",
}
LOSSES = {
    "half-mean": Formula("J", rf"= \frac{{1}}{{2N}} {SUM} (y - z)^2", result="= #loss"),
    "half-sum": Formula("J", rf"= \frac{{1}}{{2}} {SUM} (y - z)^2", result="= #loss"),
    "sum": Formula("J", rf"= {SUM} (y - z)^2", result="= #loss"),
    "pass": Formula("J", rf"= {SUM}_i (y_i - z_i)^2", result="= #loss"),
}


class ForClasses(NamedTuple):
    """A line that repeats for each class in one of a step's lists."""

    classes: str
    formula: Formula


Lines = list[Formula | ForClasses]


class Working(NamedTuple):
    """The lines at the start, for an update, for a row that is right, at the end, and after those
    of an epoch."""

    rule: Lines
    update: Lines
    right: Lines
    weights: Lines
    after_epoch: tuple[Formula, ...] = ()


def working(s: LinearSettings, batches: bool) -> Working:
    if s.is_dual:
        return _dual(s)
    if s.is_adaline:
        return _adaline(s, batches)
    if s.is_logistic:
        return _logistic(s, batches)
    if s.is_joint:
        return _joint(s, batches)
    return _perceptron(s, batches)


def tests_the_margin(s: LinearSettings) -> bool:
    """Whether a mistake is just y z ≤ 0, so that the working has no need of ŷ."""
    plain = (s.rule, s.outputs, s.at_zero, s.dead_band) == ("margin", "signed", "wrong", 0)
    return plain or s.is_dual


def _perceptron(s: LinearSettings, batches: bool) -> Working:
    n, z, weights = s.written, _net_input(s.written), _weights(s.written)
    difference = rf"(y - {OUTPUT})"
    error = difference if s.rule == "rosenblatt" else "y" if s.outputs == "signed" else r"(\pm 1)"
    numbers = "(#y - (#output))" if s.rule == "rosenblatt" else "(#error)"
    when = r"\qquad (y z \leq 0)" if tests_the_margin(s) else rf"\qquad ({OUTPUT} \neq y)"
    step = r"= \mathrm{step}(z)"
    if tests_the_margin(s):
        wrong, right, rule = _margin_test(r"\leq"), _margin_test(">"), [_net_input_rule(n)]
    else:
        wrong = right = Formula(OUTPUT, step, (r"= \mathrm{step}(#z)",), "= #output")
        rule = [_net_input_rule(n), Formula(OUTPUT, step, (_step_cases(s),))]

    change = rf"\eta {SUM} {error}" if batches else rf"\eta {error}"
    conditions = (when,) * (s.rule == "margin")
    rule += _update_rule(n, change, *conditions)
    if batches:
        terms = Each("batch", rf"{numbers} \cdot #x", first=r"= #eta \cdot [")
        update = _in_two_lines(n, change, (terms, "]"))
        return Working([*rule], [_net_input(n, "z_{#row}"), *update], [*weights], [*weights])
    if s.rule == "margin":
        return Working(
            [*rule], [z, wrong, *_in_one_line(n, error)], [z, right, *weights], [*weights]
        )
    put_in = (rf"= #eta \cdot {numbers}", r"\cdot #x")
    unchanged = Formula(DELTA, f"= {change} {X}", put_in, r"= \mathbf{0}")
    update = _in_two_lines(n, change, put_in)
    return Working([*rule], [z, wrong, *update], [z, right, unchanged, *weights], [*weights])


def _adaline(s: LinearSettings, batches: bool) -> Working:
    n, weights = s.written, _weights(s.written)
    z, change = _net_input(n), r"\eta (y - z)"
    put_in: tuple[str | Each, ...] = (r"= #eta \cdot (#y - #(z))", r"\cdot #x")
    if batches:
        share = (r"\cdot \frac{1}{n}", r"\frac{1}{#size} \,") if s.gradient == "mean" else ("", "")
        z, change = _net_input(n, "z_{#row}"), rf"\eta {share[0]} {SUM} (y - z)"
        terms = Each("batch", r"(#y - #(z)) \cdot #x", first=rf"= #eta \cdot {share[1]} [")
        put_in = (terms, "]", r"= #eta \cdot #slope")
    loss = Formula("J", LOSSES[s.loss].symbols) if s.loss == "pass" else LOSSES[s.loss]
    rule: Lines = [_net_input_rule(n), loss, *_update_rule(n, change)]
    update: Lines = [z, *_in_two_lines(n, change, put_in)]
    return Working(rule, update, [*weights], [*weights], (LOSSES[s.loss],))


def _logistic(s: LinearSettings, batches: bool) -> Working:
    n, weights, of = s.written, _weights(s.written), "_{#row}" * batches
    penalised = r"\tilde{\mathbf{w}}" if n.is_in_vector else W
    penalty = rf"- \eta \lambda {penalised}" * bool(s.l2)
    change = rf"\eta \cdot \frac{{1}}{{n}} {SUM} (y - p)" if batches else r"\eta (y - p)"
    put_in: tuple[str | Each, ...] = (r"= #eta \cdot (#y - #output)", r"\cdot #x")
    if batches:
        terms = Each("batch", r"(#y - #output) \cdot #x", first="[")
        put_in = (r"= #eta \cdot \frac{1}{#size}", terms, "]")
    put_in += (r"- #eta \cdot #penalty \cdot #penalised",) * bool(s.l2)
    p = Formula(f"p{of}", "= 1 / (1 + e^{-z})", (r"= \sigma(#z)",), "= #output")
    own = Formula(rf"\ell{of}", r"= - y \, \ln \, p - (1 - y) \, \ln (1 - p)", result="= #rowLoss")
    size = rf"+ \frac{{\lambda}}{{2}} \| {penalised} \|^2" * bool(s.l2)
    loss = Formula("J", rf"= \frac{{1}}{{N}} {SUM} \ell {size}", result="= #loss")
    rule: Lines = [
        _net_input_rule(n),
        Formula("p", r"= \sigma(z)", (p.symbols,)),
        Formula(r"\ell", own.symbols),
        loss,
        *_update_rule(n, change, penalty=penalty),
    ]
    update: Lines = [_net_input(n, f"z{of}"), p, own, *_in_two_lines(n, change, put_in, penalty)]
    return Working(rule, update, [*weights], [*weights], (loss,))


def _joint(s: LinearSettings, batches: bool) -> Working:
    n, own = s.written, "_{@positive}"
    largest = r"= \mathrm{argmax}_k \, z_k"
    change = rf"\eta {SUM if batches else ''} (y_k - {OUTPUT}_k)"
    rule: Lines = [
        Formula("z_k", rf"= {W}_k \cdot {X} {_bias_term(n)[0]}"),
        Formula(OUTPUT, largest),
        Formula(f"{W}_k", rf"\leftarrow {W}_k + {change} {X}"),
    ]
    weights: Lines = [ForClasses("listedClasses", line) for line in _weights(n, own)]
    if batches:
        terms = Each("batch", r"#(error) \cdot #x", first=r"= #eta \cdot [")
        return Working(rule, [*_in_two_lines(n, change, (terms, "]"))], weights, weights)
    z, by_hand = _net_input(n, f"z{own}"), len(s.task.split[0]) <= MOST_ROWS_BY_HAND
    scores: Lines = [
        ForClasses("scored", Formula(z.head, "", z.numbers * by_hand, z.result)),
        Formula(OUTPUT, largest, result="= @output"),
    ]
    moves = [ForClasses("moved", line) for line in _in_one_line(n, "", own)]
    return Working(rule, [*scores, *moves], scores, weights)


def _dual(s: LinearSettings) -> Working:
    bias, put_in = _bias_term(s.written)
    symbols = rf"= {SUM}_j \alpha_j y_j K({X}_j, {X}_i) {bias}"
    z = Formula("z", symbols, (Each("terms", r"#w \cdot #(sign) \cdot #(raw)"), *put_in), "= #z")
    grown, when = r"\leftarrow \alpha_i + \eta", r"\qquad (y z \leq 0)"
    count = Formula(r"\alpha_{#row}", grown, ("= #countBefore + #eta",), "= #countAfter")
    weights: Lines = [Formula(r"\alpha", result="= #after"), *_weights(s.written)[1:]]
    plain = [Formula(W, rf"= {SUM}_j \alpha_j y_j {X}_j", result="= #primal")]
    plain *= s.kernel == "linear"
    rule: Lines = [
        Formula("z", symbols),
        Formula(rf"K({X}_j, {X}_i)", KERNELS[s.kernel]),
        Formula(r"\alpha_i", "", (grown, when)),
        *_update_rule(s.written, r"\eta y", when)[1:],
    ]
    update: Lines = [z, _margin_test(r"\leq"), count, *_in_one_line(s.written, "y")[1:], *plain]
    return Working(rule, update, [z, _margin_test(">"), *weights, *plain], weights)


def _bias_term(n: Notation) -> tuple[str, tuple[str, ...]]:
    """What z adds to w·x, in symbols and in numbers."""
    if n.is_in_vector or n.bias == "none":
        return "", ()
    sign = "-" if n.sign < 0 else "+"
    return f"{sign} {BIASES[n.name]}", (f"{sign} #(beforeBias)",)


def _net_input(n: Notation, head: str = "z") -> Formula:
    bias, put_in = _bias_term(n)
    terms = Each("terms", r"#(w) \cdot #(x)")
    return Formula(head, rf"= {W} \cdot {X} {bias}", (terms, *put_in), "= #z")


def _net_input_rule(n: Notation) -> Formula:
    constant = rf"{BIASES[n.name]} \cdot {'(-1)' if n.sign < 0 else 1}"
    spelled = "= " + " + ".join(n.listed(constant, ["w_1 x_1", r"\cdots"]))
    return Formula("z", _net_input(n).symbols, (spelled,) * n.is_in_vector)


def _margin_test(outcome: str) -> Formula:
    return Formula("y z", "", (r"= (#y) \cdot #(z)",), f"= #yz {outcome} 0")


def _step_cases(s: LinearSettings) -> str:
    high, low = ("+1", "-1") if s.outputs == "signed" else ("1", "0")
    neither = "0" if s.outputs == "signed" else "?"
    cases = {
        "positive": [(high, r"z \geq 0"), (low, "z < 0")],
        "negative": [(high, "z > 0"), (low, r"z \leq 0")],
        "wrong": [(high, "z > 0"), (neither, "z = 0"), (low, "z < 0")],
    }[s.at_zero]
    if s.dead_band:
        cases = [(high, "z > #band"), (neither, r"|z| \leq #band"), (low, "z < {-} #band")]
    return r"= \begin{cases} " + r" \\ ".join(map(" & ".join, cases)) + r" \end{cases}"


def _has_own_line(n: Notation) -> bool:
    return n.bias == "learned" and not n.is_in_vector


def _update_rule(n: Notation, change: str, *when: str, penalty: str = "") -> list[Formula]:
    rule = [Formula(W, "", (rf"\leftarrow {W} + {change} {X} {penalty}".strip(), *when))]
    return rule + [Formula("b", "", (rf"\leftarrow b + {change}", *when))] * _has_own_line(n)


def _in_two_lines(
    n: Notation, change: str, put_in: tuple[str | Each, ...], penalty: str = ""
) -> list[Formula]:
    """First the change, then the new weights."""
    new_b = ("= #beforeBias + #(deltaBias)",)
    return [
        Formula(DELTA, f"= {change} {X} {penalty}".strip(), put_in, "= #delta"),
        Formula(W, rf"\leftarrow {W} + {DELTA}", ("= #before", "+ #delta"), "= #after"),
        *[Formula("b", rf"\leftarrow b + {change}", new_b, "= #afterBias")] * _has_own_line(n),
    ]


def _in_one_line(n: Notation, error: str, of: str = "") -> list[Formula]:
    """Add the row, or subtract it. With no `error` in symbols, only the numbers are written."""
    put_in = r"+ #eta \cdot (#error)"
    new_w = error and rf"\leftarrow {W} + \eta {error} {X}"
    new_b = error and rf"\leftarrow b + \eta {error}"
    first = "=" if error else r"\leftarrow"
    b = Formula(f"b{of}", new_b, (f"{first} #beforeBias {put_in}",), "= #afterBias")
    w = Formula(W + of, new_w, (f"{first} #before", rf"{put_in} \cdot #x"), "= #after")
    return [w, *[b] * _has_own_line(n)]


def _weights(n: Notation, of: str = "") -> list[Formula]:
    bias = Formula(f"{{{BIASES[n.name]}}}{of}" if of else BIASES[n.name], result="= #afterBias")
    return [Formula(W + of, result="= #after"), *[bias] * bool(_bias_term(n)[0])]
