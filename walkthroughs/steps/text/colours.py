"""One fixed colour for each algorithm, readable on light and dark. Labels always go with them."""

ALGORITHM_COLOURS = {
    "fp-growth": "#8a8f98",
    "uapriori": "#a07850",
    "uf": "#5b7f95",
    "ufp": "#9a9a1e",
    "cufp": "#22a7c4",
    "cuf": "#d55e00",
    "cuf-star": "#d99a00",
    "puf": "#cc79a7",
    "tube-s": "#2f7fd6",
    "tube-p": "#009e73",
    "blimp": "#8a6fd8",
    "exact": "#6b7280",
}
ACCENT = "#2f7fd6"
