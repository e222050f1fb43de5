# The paper's MarianMT on tranSPHOENIX (section 5.2).
data:
  config: transphoenix
model:
  kind: finetune
  checkpoint: Helsinki-NLP/opus-mt-es-es
  length_penalty: 1
training:
  epochs: 20
  batch_size: 4
  batch_unit: pairs
  learning_rate: 2.0e-5
  warmup_steps: 0
  beta2: 0.999
  label_smoothing: 0
  select: bleu
