version: 1
behavior: {material_change: 0.02}
evidence: {as_of: 2026-01-01}
