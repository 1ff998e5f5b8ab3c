# WeaveTopic with one ingredient switched off, for both ablations.
variants:
  start_alone: {max_iter: 0}
  random_start: {spectral_start: false}
  without_diffusion: {diffuse: false}
  without_anchor: {anchor: 0.0}
  without_link_prior: {link_prior: 0.0}
  without_smoothing: {smoothing: 0.0}
  trust_fixed_at_3: {trust: 3.0}
  without_links: {protocol: {links: false}}
