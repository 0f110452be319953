"""From a table and the settings to a trained model, by calling `algorithms`."""
