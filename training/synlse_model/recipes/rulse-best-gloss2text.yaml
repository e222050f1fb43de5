# The last stage, after `rulse-pretraining-more`.
extends: rulse
model:
  checkpoint: runs/rulse-pretraining-more-gloss2text
  dropout: 0.04
  length_penalty: 2  # or the outputs lack articles and prepositions
training:
  epochs: 3
  learning_rate: 0.0008
