# A compact Marian from scratch, with its own subwords. For your own pairs: --file pairs.csv
model:
  kind: compact
  dropout: 0.1
training:
  epochs: 20
  optimizer: muon
  learning_rate: 0.003
  batch_size: 1024
  accumulate: 2
  weight_decay: 0.05
  average: 3
  patience: 5
augment:
  names: 0.5
  numbers: 0.5
