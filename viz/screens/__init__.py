"""The pages, and the groups of widgets that they share."""
