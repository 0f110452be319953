"""One neuron: the perceptron and its dual form, Adaline, and logistic regression."""
