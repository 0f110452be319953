"""Questions on a run, and the marking of answers to them. A topic gives only the questions."""
