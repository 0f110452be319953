"""Every mix of the courses' conventions, against a plain calculation in fractions."""

import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from algorithms import Adaline, DualPerceptron, Perceptron
from tests.algorithms.linear import plain

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
BIASES, ORDERS = ("learned", "none", "fixed"), ("cycle", "restart", "batch")


def mixes(**options):
    return [dict(zip(options, values, strict=True)) for values in product(*options.values())]


def small_problem(seed, classes, neurons, bias):
    """Halves and tenths, so that z is often 0 or on the band's edge on paper, but not in binary."""
    random = np.random.RandomState(seed)
    rows, y = random.randint(-2, 3, (5, 2)) / 2, random.permutation(5) % classes
    start = random.randint(-3, 4, (neurons, 3)) / 10
    start[:, 0] *= bias != "none"
    return rows.tolist(), y.tolist(), start, random.choice([1, 0.1, 0.2])


def assert_same(model, k, updates, held, place=0):
    after = np.reshape([update.after for update in model.trace_[k]], (-1, 3))
    assert after == pytest.approx(np.array([w[place] for w in updates], float).reshape(-1, 3))
    weights = np.array([w[place] for w in held], float)
    final = weights.mean(axis=0) if model.average else weights[-1]
    assert [model.intercept_[k], *model.coef_[k]] == pytest.approx(final, abs=1e-12)


@pytest.mark.parametrize("bias", BIASES)
@pytest.mark.parametrize("order", ORDERS)
def test_every_mix_of_the_perceptron(bias, order):
    rules = mixes(
        rule=("rosenblatt", "margin"),
        outputs=("signed", "binary"),
        at_zero=(None, "positive", "negative", "wrong"),
        dead_band=(0, 0.2),
    )
    for seed, (rule, average) in enumerate(product(rules, (False, True))):
        classes = 3 if seed % 5 == 0 else 2
        positives = [1] if classes == 2 else range(3)
        rows, y, start, eta = small_problem(seed, classes, len(positives), bias)
        plan = {"eta0": eta, "max_iter": 5, "bias": bias, "order": order}
        model = Perceptron(**rule, **plan, average=average)
        if (rule["rule"], rule["outputs"]) == ("rosenblatt", "binary") and (
            rule["dead_band"] or rule["at_zero"] == "wrong"
        ):
            with pytest.raises(ValueError, match="0 is a class"):
                model.fit(rows, y)
            continue
        model.fit(rows, y, start[:, 1:], start[:, 0])
        for k, positive in enumerate(positives):

            def steps_for(i, z, y=y, positive=positive, rule=rule):
                return [plain.step_of(y[i] == positive, z[0], **rule)]

            assert_same(model, k, *plain.train(rows, steps_for, start[k : k + 1], **plan))


@pytest.mark.parametrize("mix", mixes(bias=BIASES, order=ORDERS), ids=str)
def test_every_mix_of_the_joint_rule(mix):
    for seed, (classes, average) in enumerate(product((2, 3, 4), (False, True))):
        rows, y, start, eta = small_problem(seed, classes, classes, mix["bias"])
        plan = {"eta0": eta, "max_iter": 5, **mix}
        model = Perceptron(multiclass="joint", average=average, **plan)
        model.fit(rows, y, start[:, 1:], start[:, 0])
        updates, held = plain.train(rows, plain.joint_steps(y), start, **plan)
        for k in range(classes):
            assert_same(model, k, updates, held, place=k)
        if not average:
            z = [[plain.dot(w, [1, *plain.exact(row)]) for w in held[-1]] for row in rows]
            assert model.predict(rows).tolist() == [each.index(max(each)) for each in z]


@pytest.mark.parametrize("mix", mixes(gradient=("mean", "sum"), bias=BIASES), ids=str)
def test_every_mix_of_adaline(mix):
    for size in (1, 2, 5):
        rows, y, [start], _eta = small_problem(size, 2, 1, mix["bias"])
        model = Adaline(0.1, 3, size, **mix).fit(rows, y, [start[1:]], start[0])
        rows, y, eta = [*map(plain.exact, rows)], [2 * k - 1 for k in y], Fraction(1, 10)
        w = plain.adaline(rows, y, start, eta, 3, size, mix["gradient"], mix["bias"] == "learned")
        assert [*model.intercept_, *model.coef_[0]] == pytest.approx(np.array(w, float))


KERNELS = {
    "linear": plain.dot,
    "poly": lambda a, b: (1 + plain.dot(a, b)) ** 3,
    "rbf": lambda a, b: math.exp(-0.7 * math.dist(a, b) ** 2),
}


@pytest.mark.parametrize("mix", mixes(kernel=KERNELS, bias=("learned", "none")), ids=str)
def test_every_mix_of_the_dual_form(mix):
    for seed in range(6):
        rows, y, _start, _eta = small_problem(seed, 2, 1, "none")
        model = DualPerceptron(degree=3, gamma=0.7, eta0=0.5, max_iter=4, **mix).fit(rows, y)
        signs, learns = [2 * k - 1 for k in y], mix["bias"] == "learned"
        alpha, b = plain.dual(rows, signs, KERNELS[mix["kernel"]], 0.5, 4, learns)
        assert (model.alpha_.tolist(), model.intercept_.tolist()) == (alpha, [b])


@pytest.mark.parametrize("kernel", ["poly", "rbf"])
def test_a_kernel_learns_xor(kernel):
    model = DualPerceptron(kernel=kernel).fit(*XOR)
    assert model.converged_
    assert model.predict(XOR[0]).tolist() == XOR[1]
    assert not DualPerceptron().fit(*XOR).converged_


def test_the_finished_neuron_answers_at_zero_as_it_did_in_training():
    for at_zero, answer in (("positive", "b"), ("negative", "a")):
        model = Perceptron(at_zero=at_zero).fit([[-1], [1]], ["a", "b"], coef_init=[[1]])
        assert model.predict([[0]]).tolist() == [answer]


def test_the_order_of_the_classes():
    X = [[-1], [1]]
    assert Perceptron().fit(X, ["-", "+"]).coef_[0, 0] > 0
    assert Perceptron().fit(X, ["a", "b"], classes=["b", "a"]).coef_[0, 0] < 0
    with pytest.raises(ValueError, match="must list each of"):
        Perceptron().fit(X, ["a", "b"], classes=["b", "c"])


@pytest.mark.parametrize(
    ("options", "fit", "reason"),
    [
        ({"multiclass": "joint", "dead_band": 1}, {}, "none is compared with 0"),
        ({"order": "restart", "tolerated_mistakes": 1}, {}, "ends at its first mistake"),
        ({"pocket": True, "average": True}, {}, "only one of them"),
        ({"bias": "none"}, {"intercept_init": 1}, 'bias="fixed"'),
        ({}, {"coef_init": [1, 2, 3]}, "1 × 2 numbers"),
        ({"outputs": "01"}, {}, "signed"),
    ],
)
def test_a_mix_that_means_nothing_is_refused(options, fit, reason):
    with pytest.raises(ValueError, match=reason):
        Perceptron(**options).fit(*XOR, **fit)
