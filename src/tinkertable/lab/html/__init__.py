"""The lab's results as HTML pages, each of which needs no other file."""

# How every page begins, by which the lab knows the files that it may replace.
PREFIX = '<!doctype html>\n<html lang="en" data-made-by="tinkertable lab">'
