"""Yarn Spinner 2 and 3, read into a program for the script player."""

SALIENCIES = ("random-least-seen", "least-seen", "best", "first")  # how a group may pick
