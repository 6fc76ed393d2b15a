"""What `?` says about hangman."""

HELP = """\
Find the word before the sixth miss. Type a letter and press Enter, or click it. A letter also \
reveals its accented forms. Type as many letters as the word has to guess all of it; a wrong word \
costs one life. Other slips, and repeats, cost nothing.

The tip is a sentence from the word file, with the word masked by X. With two lives left, you see \
words that still fit, and the answer is among them. A win earns a picture of the word, if there \
is one. A session is ten words.

# Score

  Easy    40, plus 10 for each life left, less  5 for each extra tip
  Medium  80, plus 20 for each life left, less 10 for each extra tip
  Hard   120, plus 30 for each life left, less 15 for each extra tip

A word that is lost or given up scores 0. Leaving between words costs nothing. A race has no \
extra tips and no list of words.

Pictures are from Twemoji, by Twitter and other contributors, under CC BY 4.0.
"""
