"""From a table of tracks to a law and a plot of it.   usage: law_from_a_table.py drives.csv law.png"""

import sys

import matplotlib.pyplot as plt
import pandas as pd

import drover

table = pd.read_csv(sys.argv[1])  # or read_parquet, read_excel and so on
real = drover.analyze(table)
print(real)

law, bins = real.summary["law"], real.tables["bins"]
below, above = bins["spread"] - bins["spread_low"], bins["spread_high"] - bins["spread"]
figure, axes = plt.subplots(figsize=(4, 3), layout="constrained")
axes.errorbar(bins["density"], bins["spread"], (below, above), fmt="o", label="measured, with 95 % intervals")
axes.plot(bins["density"], law["intercept"] + law["slope"] * bins["density"], label="fitted line")
axes.set(xlabel=f"Density (animals per {real.summary['data']['length_unit']}²)", ylabel="Spread of headings (°)")
axes.legend()
figure.savefig(sys.argv[2], dpi=200)
