# A second round for gloss2text, on more pairs: synlse-model imitate --size 200000 --out more.tsv
extends: rulse-pretraining
seed: 2
data:
  extra_files: [more.tsv]
augment:
  rare_words: 0.3
model:
  checkpoint: runs/rulse-pretraining-gloss2text
  dropout: 0.04
training:
  epochs: 1.5
  learning_rate: 0.002
