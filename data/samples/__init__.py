"""The tables that textbooks use, each with what it teaches and whose it is."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pandas as pd

from ..messages import Message
from ..reading import read_table
from ..table import Table


@dataclass(frozen=True)
class Sample:
    """A built-in table as a menu describes it. Nothing is read until `load` is called."""

    title: Message
    teaches: Message
    credit: Message
    load: Callable[[], Table]


def _shipped(file_name: str) -> Table:
    table = read_table(Path(__file__).with_name(file_name), encoding="UTF-8")
    return replace(table, notes=())


def _from_scikit_learn(loader: str, target: str, **options: bool) -> Table:
    from sklearn import datasets  # Takes over a second, so only those who need it wait.

    bunch = getattr(datasets, loader)(**options)
    frame = pd.DataFrame(bunch.data, columns=[str(name) for name in bunch.feature_names])
    if "target_names" in bunch:
        classes = pd.Series(bunch.target_names[bunch.target], dtype="str")
        frame[target] = pd.Categorical(classes, categories=classes.unique())
    else:
        frame[target] = bunch.target
    return Table(frame, (), target)


SAMPLES = {
    "job-offers": Sample(
        Message("Job offers"),
        Message("Ten rows on which gain and gain ratio choose different roots."),
        Message("From the article 机器学习之旅—决策树(3) on Jianshu, its codes spelled out."),
        partial(_shipped, "job-offers.csv"),
    ),
    "weather": Sample(
        Message("Weather (play tennis)"),
        Message("The classic first tree: fourteen days, all in categories."),
        Message("J. R. Quinlan (1986), as distributed with Weka."),
        partial(_shipped, "weather.csv"),
    ),
    "weather-numeric": Sample(
        Message("Weather, with numbers"),
        Message("The same days with temperature and humidity as numbers: where to cut?"),
        Message("J. R. Quinlan (1993), as distributed with Weka."),
        partial(_shipped, "weather-numeric.csv"),
    ),
    "contact-lenses": Sample(
        Message("Contact lenses"),
        Message("Three classes and every combination of features: a tree as a set of rules."),
        Message("J. Cendrowska (1987), given to the UCI repository by B. Julien."),
        partial(_shipped, "contact-lenses.csv"),
    ),
    "watermelon-2": Sample(
        Message("Watermelons 2.0"),
        Message("Six categorical features, with gains to check against the book."),
        Message("Zhou Zhihua (周志华), 机器学习 (2016), table 4.1."),
        partial(_shipped, "watermelon-2.csv"),
    ),
    "watermelon-2-missing": Sample(
        Message("Watermelons 2.0α, with gaps"),
        Message("A row with a missing value is shared out among the branches."),
        Message("Zhou Zhihua (周志华), 机器学习 (2016), table 4.4."),
        partial(_shipped, "watermelon-2-missing.csv"),
    ),
    "watermelon-3": Sample(
        Message("Watermelons 3.0"),
        Message("Numbers and categories compete for the same split."),
        Message("Zhou Zhihua (周志华), 机器学习 (2016), table 4.3."),
        partial(_shipped, "watermelon-3.csv"),
    ),
    "loans": Sample(
        Message("Loan applications"),
        Message("Two questions settle all fifteen rows, by entropy or by Gini."),
        Message("Li Hang (李航), 统计学习方法, table 5.1."),
        partial(_shipped, "loans.csv"),
    ),
    "restaurant": Sample(
        Message("Restaurant"),
        Message("Twelve evenings and ten features: is it worth waiting for a table?"),
        Message("S. Russell and P. Norvig, Artificial Intelligence: A Modern Approach."),
        partial(_shipped, "restaurant.csv"),
    ),
    "buys-computer": Sample(
        Message("Who buys a computer"),
        Message("Fourteen customers, for the Gini index of every subset."),
        Message("J. Han and M. Kamber, Data Mining: Concepts and Techniques."),
        partial(_shipped, "buys-computer.csv"),
    ),
    "and-gate": Sample(
        Message("AND gate"),
        Message("Four rows: the first perceptron of most courses."),
        Message("A truth table."),
        partial(_shipped, "and-gate.csv"),
    ),
    "or-gate": Sample(
        Message("OR gate"),
        Message("Four rows, of which only (0, 0) is negative."),
        Message("A truth table."),
        partial(_shipped, "or-gate.csv"),
    ),
    "xor-gate": Sample(
        Message("XOR gate"),
        Message("Four rows that no line separates."),
        Message("A truth table."),
        partial(_shipped, "xor-gate.csv"),
    ),
    "li-hang": Sample(
        Message("Li Hang’s three points"),
        Message("Small enough to follow by hand: seven updates with the margin rule."),
        Message("Li Hang (李航), 统计学习方法, example 2.1."),
        partial(_shipped, "li-hang.csv"),
    ),
    "li-hang-boosting": Sample(
        Message("Li Hang’s ten points"),
        Message("No stump gets all ten right, but three boosted stumps do."),
        Message("Li Hang (李航), 统计学习方法, example 8.1."),
        partial(_shipped, "li-hang-boosting.csv"),
    ),
    "iris": Sample(
        Message("Iris flowers"),
        Message("A line cuts setosa from the rest; none cuts versicolor from virginica."),
        Message("R. A. Fisher (1936) and E. Anderson, as distributed with scikit-learn."),
        partial(_shipped, "iris.csv"),
    ),
    "wine": Sample(
        Message("Wine"),
        Message("Features on very different scales trouble a perceptron, but not a tree."),
        Message("M. Forina and others, from the UCI repository by way of scikit-learn."),
        partial(_from_scikit_learn, "load_wine", "cultivar"),
    ),
    "wisconsin": Sample(
        Message("Breast cancer (Wisconsin)"),
        Message("Thirty features and room to overfit: compare training and test accuracy."),
        Message("W. Wolberg, W. Street and O. Mangasarian (1995), by way of scikit-learn."),
        partial(_from_scikit_learn, "load_breast_cancer", "diagnosis"),
    ),
    "diabetes-progression": Sample(
        Message("Diabetes progression"),
        Message("A number to predict: splits reduce variance, and leaves hold means."),
        Message("Efron, Hastie, Johnstone and Tibshirani (2004), by way of scikit-learn."),
        partial(_from_scikit_learn, "load_diabetes", "progression", scaled=False),
    ),
}
