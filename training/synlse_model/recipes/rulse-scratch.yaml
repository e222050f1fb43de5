# A compact Marian on the authors' 7,500 pairs alone.
extends: compact
data:
  config: rulse
augment:
  rare_words: 0.5
model:
  vocabulary: 2048
