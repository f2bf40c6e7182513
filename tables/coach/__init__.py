"""The solver's process, and what is made of its figures: advice, grades and practice."""
