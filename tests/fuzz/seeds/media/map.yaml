image: small.pgm
resolution: 0.05
origin: [1, 2, 0.5]
negate: 1
occupied_thresh: 0.65
free_thresh: 0.2
mode: scale
