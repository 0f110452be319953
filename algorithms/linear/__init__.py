"""Linear classifiers: one neuron, and the ways to train it."""
