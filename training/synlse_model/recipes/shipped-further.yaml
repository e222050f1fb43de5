# Train a `shipped` run on, as the shipped gloss2text checkpoint was. Name that run with --model.
extends: shipped
seed: 2
augment:
  numbers: 0.8
  glosses: 0.35
model:
  kind: finetune
  checkpoint: shipped
training:
  epochs: 3
  minutes: null
  learning_rate: 0.003
  warmup_steps: 40
  decay: 0.9
