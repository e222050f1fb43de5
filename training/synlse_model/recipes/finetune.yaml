# Fine-tune the shipped checkpoint, or any other with --model, on a small corpus.
model:
  kind: finetune
  checkpoint: shipped
  dropout: 0.1
  length_penalty: 1
training:
  epochs: 10
  optimizer: muon
  learning_rate: 0.0015
  batch_size: 1024
  accumulate: 2
  warmup_steps: 20
  weight_decay: 0.05
  select: bleu
  average: 3
  patience: 4
