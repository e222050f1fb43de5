# The last stage, after `rulse-pretraining`.
extends: rulse
direction: text2gloss
model:
  checkpoint: runs/rulse-pretraining-text2gloss
training:
  epochs: 5
  learning_rate: 0.001
