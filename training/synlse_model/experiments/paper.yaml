# The runs and tables of Perea-Trigo et al. (2024), section 6. Directions are named as in this project: the paper swaps them.
# `paper` is its BLEU-1 to BLEU-4 and ROUGE-L, then seconds. With `precisions`, its "BLEU-n" are n-gram precisions.
vectors:
  ft-suc: fastText, Spanish Unannotated Corpora
  glove-sbwc: GloVe, Spanish Billion Word Corpus
  ft-wiki: fastText, Wikipedia
  spacy: a spaCy package, such as spacy:es_core_news_md (not in the paper)

runs:
  stmc-phoenix-1: {recipe: stmc-phoenix, set: {model.encoder_layers: 1, model.decoder_layers: 1}}
  stmc-phoenix-2: {recipe: stmc-phoenix, set: {model.encoder_layers: 2, model.decoder_layers: 2}}
  stmc-phoenix-4: {recipe: stmc-phoenix, set: {model.encoder_layers: 4, model.decoder_layers: 4}}
  stmc-phoenix-6: {recipe: stmc-phoenix, set: {model.encoder_layers: 6, model.decoder_layers: 6}}
  stmc-transphoenix-1000: {recipe: stmc, set: {data.size: 1000}}
  stmc-transphoenix-1000-ft-suc: {recipe: stmc, set: {data.size: 1000}, vectors: ft-suc}
  stmc-transphoenix-1000-glove-sbwc: {recipe: stmc, set: {data.size: 1000}, vectors: glove-sbwc}
  stmc-transphoenix-1000-ft-wiki: {recipe: stmc, set: {data.size: 1000}, vectors: ft-wiki}
  stmc-transphoenix-1000-spacy: {recipe: stmc, set: {data.size: 1000}, vectors: spacy}
  marian-transphoenix-1000: {recipe: opus-mt-transphoenix, set: {data.size: 1000}}
  stmc-transphoenix-3500: {recipe: stmc, set: {data.size: 3500}}
  stmc-transphoenix-3500-ft-suc: {recipe: stmc, set: {data.size: 3500}, vectors: ft-suc}
  stmc-transphoenix-3500-glove-sbwc: {recipe: stmc, set: {data.size: 3500}, vectors: glove-sbwc}
  stmc-transphoenix-3500-ft-wiki: {recipe: stmc, set: {data.size: 3500}, vectors: ft-wiki}
  stmc-transphoenix-3500-spacy: {recipe: stmc, set: {data.size: 3500}, vectors: spacy}
  marian-transphoenix-3500: {recipe: opus-mt-transphoenix, set: {data.size: 3500}}
  stmc-transphoenix-all: {recipe: stmc}
  stmc-transphoenix-all-ft-suc: {recipe: stmc, vectors: ft-suc}
  stmc-transphoenix-all-glove-sbwc: {recipe: stmc, vectors: glove-sbwc}
  stmc-transphoenix-all-ft-wiki: {recipe: stmc, vectors: ft-wiki}
  stmc-transphoenix-all-spacy: {recipe: stmc, vectors: spacy}
  marian-transphoenix-all: {recipe: opus-mt-transphoenix}
  stmc-transphoenix-text2gloss: {recipe: stmc, set: {direction: text2gloss}}
  stmc-transphoenix-text2gloss-ft-suc: {recipe: stmc, set: {direction: text2gloss}, vectors: ft-suc}
  stmc-transphoenix-text2gloss-glove-sbwc: {recipe: stmc, set: {direction: text2gloss}, vectors: glove-sbwc}
  stmc-transphoenix-text2gloss-ft-wiki: {recipe: stmc, set: {direction: text2gloss}, vectors: ft-wiki}
  stmc-transphoenix-text2gloss-spacy: {recipe: stmc, set: {direction: text2gloss}, vectors: spacy}
  marian-transphoenix-text2gloss: {recipe: opus-mt-transphoenix, set: {direction: text2gloss}}
  stmc-rulse: {recipe: stmc, set: {data.config: rulse}}
  stmc-rulse-ft-wiki: {recipe: stmc, set: {data.config: rulse}, vectors: ft-wiki}
  marian-rulse-1000: {recipe: opus-mt-rulse-1000}
  marian-rulse-3500: {recipe: opus-mt-rulse-3500}
  marian-rulse-7500: {recipe: opus-mt-rulse}
  marian-rulse-text2gloss: {recipe: opus-mt-rulse, set: {direction: text2gloss}}

tables:
  2:
    title: Layers of the STMC Transformer, on PHOENIX-2014T
    direction: gloss2text
    test: {config: phoenix, lowercase: true, tokenize: none}
    rows:
      - {label: 1 layer, system: stmc-phoenix-1, paper: [45.66, 33.77, 26.77, 22.15, 46.89]}
      - {label: 2 layers, system: stmc-phoenix-2, paper: [47.34, 34.71, 27.29, 22.49, 46.51]}
      - {label: 4 layers, system: stmc-phoenix-4, paper: [43.39, 31.91, 25.27, 21.13, 45.46]}
      - {label: 6 layers, system: stmc-phoenix-6, paper: [41.58, 30.73, 24.51, 20.49, 44.63]}
  3:
    title: tranSPHOENIX, 1,000 pairs
    direction: gloss2text
    test: {config: transphoenix, size: 92}
    rows:
      - {label: STMC, system: stmc-transphoenix-1000, paper: [33.79, 20.7, 18.44, 14.11, 36.32]}
      - {label: STMC + FT (SUC), system: stmc-transphoenix-1000-ft-suc, paper: [33.44, 24.61, 18.64, 14.45, 37.27]}
      - {label: STMC + GloVe (SBWC), system: stmc-transphoenix-1000-glove-sbwc, paper: [33.66, 25.11, 18.03, 13.88, 37.07]}
      - {label: STMC + FT (Wiki), system: stmc-transphoenix-1000-ft-wiki, paper: [33.73, 24.47, 18.34, 13.87, 37.81]}
      - {label: STMC + spaCy, system: stmc-transphoenix-1000-spacy}
      - {label: MarianMT, system: marian-transphoenix-1000, paper: [38.58, 27.78, 20.51, 15.57, 38.98]}
  4:
    title: tranSPHOENIX, 3,500 pairs
    direction: gloss2text
    test: {config: transphoenix, size: 321}
    rows:
      - {label: STMC, system: stmc-transphoenix-3500, paper: [35.70, 25.74, 19.5, 15.37, 38.01]}
      - {label: STMC + FT (SUC), system: stmc-transphoenix-3500-ft-suc, paper: [36.84, 26.7, 20.33, 15.9, 38.94]}
      - {label: STMC + GloVe (SBWC), system: stmc-transphoenix-3500-glove-sbwc, paper: [33.45, 24.42, 18.47, 14.5, 37.88]}
      - {label: STMC + FT (Wiki), system: stmc-transphoenix-3500-ft-wiki, paper: [37.68, 27.11, 20.86, 15.86, 38.96]}
      - {label: STMC + spaCy, system: stmc-transphoenix-3500-spacy}
      - {label: MarianMT, system: marian-transphoenix-3500, paper: [39.45, 28.25, 20.8, 16.72, 34.85]}
  5:
    title: tranSPHOENIX, 7,096 pairs
    direction: gloss2text
    test: {config: transphoenix}
    rows:
      - {label: STMC, system: stmc-transphoenix-all, paper: [39.13, 29.36, 22.8, 18.31, 42.8]}
      - {label: STMC + FT (SUC), system: stmc-transphoenix-all-ft-suc, paper: [41.63, 30.95, 23.76, 18.87, 43.21]}
      - {label: STMC + GloVe (SBWC), system: stmc-transphoenix-all-glove-sbwc, paper: [35.53, 26.91, 20.85, 16.98, 42.01]}
      - {label: STMC + FT (Wiki), system: stmc-transphoenix-all-ft-wiki, paper: [39.43, 29.57, 22.91, 18.37, 42.61]}
      - {label: STMC + spaCy, system: stmc-transphoenix-all-spacy}
      - {label: MarianMT, system: marian-transphoenix-all, paper: [42.89, 31.85, 24.45, 19.27, 43.91]}
  6:
    title: The ruLSE corpus
    direction: gloss2text
    note: The paper scored its MarianMT rows on 100, 750 and 2,500 test pairs. Every row here uses all 2,500.
    test: {config: rulse}
    rows:
      - {label: MarianMT (1000), system: marian-rulse-1000, paper: [55.42, 26.54, 14.13, 9.29, 51.8], precisions: true}
      - {label: MarianMT (3500), system: marian-rulse-3500, paper: [67.24, 37.39, 22.4, 14.49, 61.44], precisions: true}
      - {label: MarianMT (7500), system: marian-rulse-7500, paper: [72.33, 44.01, 28.8, 19.9, 69.99], precisions: true}
      - {label: STMC (7500), system: stmc-rulse, paper: [44.22, 28.89, 18.49, 11.94, 39.57]}
      - {label: STMC + FT (Wiki) (7500), system: stmc-rulse-ft-wiki, paper: [38.78, 25.49, 16.56, 10.89, 38.21]}
  7:
    title: Example translations
    direction: gloss2text
    examples: [1, 4, 7, 14, 15]
    test: {config: vallse, splits: [authors]}
    rows:
      - {label: MarianMT (1000), system: marian-rulse-1000}
      - {label: MarianMT (3500), system: marian-rulse-3500}
      - {label: MarianMT (7500), system: marian-rulse-7500}
      - {label: Shipped Marian, system: shipped}
  8:
    title: MarianMT (7500) on valLSE
    direction: gloss2text
    test: {config: vallse, splits: [uvigo]}
    rows:
      - {label: Macarena, system: marian-rulse-7500, paper: [57.61, 23.21, 9.98, 4.98, 46.52], precisions: true, test: {config: vallse, splits: [macarena]}}
      - {label: Uvigo, system: marian-rulse-7500, paper: [28.46, 5.87, 1.04, 0.56, 36.08], precisions: true}
  9:
    title: tranSPHOENIX, 7,096 pairs
    direction: text2gloss
    test: {config: transphoenix}
    rows:
      - {label: STMC, system: stmc-transphoenix-text2gloss, paper: [37.5, 22.36, 14.65, 10.13, 37.94]}
      - {label: STMC + FT (SUC), system: stmc-transphoenix-text2gloss-ft-suc, paper: [35.83, 20.83, 13.45, 9.32, 37.61]}
      - {label: STMC + GloVe (SBWC), system: stmc-transphoenix-text2gloss-glove-sbwc, paper: [33.15, 19.09, 12.26, 8.52, 35.95]}
      - {label: STMC + FT (Wiki), system: stmc-transphoenix-text2gloss-ft-wiki, paper: [36.43, 21.04, 13.42, 9.15, 37.27]}
      - {label: STMC + spaCy, system: stmc-transphoenix-text2gloss-spacy}
      - {label: MarianMT, system: marian-transphoenix-text2gloss, paper: [21.55, 10.89, 5.91, 3.46, 30.24]}
  10:
    title: MarianMT (7500) on the ruLSE corpus
    direction: text2gloss
    test: {config: rulse}
    rows:
      - {label: ruLSE test, system: marian-rulse-text2gloss, paper: [90.61, 72.84, 61.15, 52.37, 87.67], precisions: true}
      - {label: Macarena, system: marian-rulse-text2gloss, paper: [74.08, 39.63, 22.71, 12.07, 58.84], precisions: true, test: {config: vallse, splits: [macarena]}}
  11:
    title: ruLSE against Marian on valLSE
    direction: text2gloss
    timed: true
    note: The paper's set also holds the unpublished Macarena pairs, whose references came from ruLSE itself. Half of Uvigo guided the lse grammar.
    test: {config: vallse, splits: [uvigo]}
    rows:
      - {label: ruLSE (paper grammar), system: rulse:paper, paper: [70.33, 37.21, 28.39, 21.05, 60.53, 0.3011], precisions: true}
      - {label: ruLSE (lse grammar), system: rulse:lse, precisions: true}
      - {label: MarianMT (7500), system: marian-rulse-text2gloss, paper: [53.75, 17.33, 8.57, 4.61, 50.83, 1.1308], precisions: true}
      - {label: Shipped Marian, system: shipped, precisions: true}

# Figures 4 and 5 draw these tables, by training pairs.
figures: {1000: 3, 3500: 4, 7096: 5}
