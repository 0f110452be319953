"""From recorded numbers to formulas and sentences. This package formats; it never decides."""
