"""Pictures of many trees at once, for boosting and for the forest."""
