"""Quicker ways to the same trees and answers. None of this is needed to follow the algorithms."""
